// The menu, and the totals and rules that it leads to.

import { cue } from "./cues.js";
import { h } from "./dom.js";
import { FEATURES } from "./features.js";
import { GAMES } from "./games.js";
import { button, gameName, nameForm, switchButton } from "./parts.js";
import { awayRule } from "./presence.js";
import { chooseLanguage, say } from "./say.js";
import { recall, remember } from "./stored.js";

/** It stays open whatever happens in the game, and says when the turn is yours.
 * @param {App} app @param {boolean} myTurn @returns {Scene} */
export function sheet(app, myTurn) {
  const back = say(app.view.game ? "menu.back" : "back");
  const actions = [
    h("div.call-back", { role: "alert" }, myTurn && h("p.tip.down", null, say("yourTurn"))),
    button(app.local.sheet === "name" ? "" : ".primary", back, () => app.set({ sheet: null })),
  ];
  return { actions, ...contents(app) };
}

/** @param {App} app @returns {Scene} */
function contents(app) {
  const { view, local } = app;
  const added = FEATURES.map((each) => each.sheets?.[local.sheet ?? ""]).find(Boolean);
  if (added) return added(app);
  if (local.sheet === "name" && view.me) {
    const rename = (/** @type {string} */ name) =>
      name === view.seats[view.me?.place ?? -1]?.name
        ? app.set({ sheet: null })
        : app.send({ do: "rename", name });
    return { headline: say("menu.rename"), body: nameForm(app, say("rename.save"), rename) };
  }
  if (local.sheet === "rules") {
    return { headline: say("menu.rules"), body: h("div.stack.prose", null, rules(view)) };
  }
  if (local.sheet === "totals" && view.game) {
    const totals = GAMES[view.game]?.totals?.(view);
    return { headline: say("menu.totals"), body: h("div.stack", null, totals) };
  }
  return { headline: say("menu"), body: h("div.stack.menu", null, items(app)) };
}

/** @param {View} view @returns {Child} */
function rules(view) {
  if (view.game) return [GAMES[view.game]?.rules(view), awayRule(view.game)];
  return Object.entries(GAMES).map(([kind, game]) => [h("h2", null, gameName(kind)), game.rules()]);
}

/** @param {App} app @returns {Child} */
function items(app) {
  const { view } = app;
  const { me } = view;
  const game = GAMES[view.game ?? ""];
  return [
    game?.totals && button("", say("menu.totals"), () => app.set({ sheet: "totals" })),
    button("", say("menu.rules"), () => app.set({ sheet: "rules" })),
    view.game ? game?.menu?.(app) : Object.values(GAMES).map((each) => each.lobbyMenu?.(app)),
    me && button("", say("menu.rename"), () => app.set({ sheet: "name" })),
    soundSwitch(app),
    "vibrate" in navigator && cueSwitch(app, "buzz", true),
    FEATURES.map((each) => each.menu?.(app)),
    !me && h("a.button", { href: `/board${location.pathname}` }, say("menu.board")),
    chooseLanguage(),
  ];
}

/** @param {App} app */
export function soundSwitch(app) {
  return cueSwitch(app, "sound", false);
}

/** @param {App} app @param {"sound" | "buzz"} key @param {boolean} atFirst */
function cueSwitch(app, key, atFirst) {
  const on = recall(key, atFirst);
  return switchButton(say(`menu.${key}`), on, () => {
    remember(key, !on);
    app.redraw();
    if (!on) setTimeout(() => cue("turn")); // a sample, once this tap has woken the sound
  });
}
