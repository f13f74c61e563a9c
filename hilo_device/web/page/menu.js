// The menu, and the totals and rules that it leads to.

import { h } from "./dom.js";
import { FEATURES } from "./features.js";
import { GAMES } from "./games.js";
import { button, carefulButton, gameName } from "./parts.js";
import { chooseLanguage, say } from "./say.js";

/** @param {App} app @returns {Scene} */
export function sheet(app) {
  const { view, local } = app;
  const actions = button(".primary", say(view.game ? "menu.back" : "back"), () =>
    app.set({ sheet: null }),
  );
  const added = FEATURES.map((each) => each.sheets?.[local.sheet ?? ""]).find(Boolean);
  if (added) return { actions, ...added(app) };
  if (local.sheet === "rules") {
    return { headline: say("menu.rules"), body: h("div.stack.prose", null, rules(view)), actions };
  }
  if (local.sheet === "totals" && view.game) {
    const totals = GAMES[view.game]?.totals?.(view);
    return { headline: say("menu.totals"), body: h("div.stack", null, totals), actions };
  }
  return { headline: say("menu"), body: h("div.stack.menu", null, items(app)), actions };
}

/** @param {View} view @returns {Child} */
function rules(view) {
  if (view.game) return GAMES[view.game]?.rules(view);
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
    FEATURES.map((each) => each.menu?.(app)),
    me && view.game && carefulButton(app, "", say("menu.stand"), { do: "stand" }),
    me?.mayLeave && carefulButton(app, "", say("menu.leave"), { do: "leave" }),
    !me && h("a.button", { href: `/board${location.pathname}` }, say("menu.board")),
    chooseLanguage(),
  ];
}
