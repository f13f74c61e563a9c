// The menu, and the totals and rules that it leads to.

import { cardRules, cardTotals } from "./cards.js";
import { diceRules, diceTotals } from "./dice.js";
import { h } from "./dom.js";
import { button, carefulButton, gameName, isHost, moveButton } from "./parts.js";
import { chooseLanguage, say } from "./say.js";

/** @param {App} app @returns {Scene} */
export function sheet(app) {
  const { view, local } = app;
  const actions = button(".primary", say(view.game ? "menu.back" : "back"), () =>
    app.set({ sheet: null }),
  );
  if (local.sheet === "rules") {
    return { headline: say("menu.rules"), body: h("div.stack.prose", null, rules(view)), actions };
  }
  if (local.sheet === "totals" && view.game) {
    const totals = view.game === "cards" ? cardTotals(view) : diceTotals(view);
    return { headline: say("menu.totals"), body: h("div.stack", null, totals), actions };
  }
  return { headline: say("menu"), body: h("div.stack.menu", null, items(app)), actions };
}

/** @param {View} view @returns {Child} */
function rules(view) {
  if (view.game === "cards") return cardRules(view.cardRules);
  if (view.game === "dice") return diceRules(view.mat);
  return [
    h("h2", null, gameName("cards")),
    cardRules(),
    h("h2", null, gameName("dice")),
    diceRules(),
  ];
}

/** @param {App} app @returns {Child} */
function items(app) {
  const { view } = app;
  const { me } = view;
  const betsOpen = view.game === "dice" && !view.round.locked;
  return [
    view.game && button("", say("menu.totals"), () => app.set({ sheet: "totals" })),
    button("", say("menu.rules"), () => app.set({ sheet: "rules" })),
    me && view.game === "cards" && cardItems(app, view, me),
    me && view.game !== "dice" && !view.allOnPoints && pointsSwitch(app, me),
    betsOpen && isHost(view) && carefulButton(app, "", say("menu.finish"), { do: "finish" }),
    me && view.game && carefulButton(app, "", say("menu.stand"), { do: "stand" }),
    me?.mayLeave && carefulButton(app, "", say("menu.leave"), { do: "leave" }),
    !me && h("a.button", { href: `/board${location.pathname}` }, say("menu.board")),
    chooseLanguage(),
  ];
}

/** @param {App} app @param {CardsView} view @param {Me} me */
function cardItems(app, view, me) {
  const coach = app.local.coach ?? view.cardRules.coach;
  const stuck = view.turn.stuck && view.turn.dealer === me.place;
  const giveUp = say("menu.giveUp", { sum: view.turn.deckSum });
  return [
    button(
      "",
      switched(say("menu.coach"), coach),
      () => app.set({ coach: !coach }),
      asSwitch(coach),
    ),
    stuck && carefulButton(app, "", giveUp, { do: "concede", mercy: false }),
    stuck && carefulButton(app, "", say("cards.mercy"), { do: "concede", mercy: true }),
  ];
}

/** @param {App} app @param {Me} me */
function pointsSwitch(app, me) {
  const on = Boolean(app.view.seats[me.place]?.points);
  return moveButton(
    app,
    "",
    switched(say("menu.points"), on),
    { do: "points", on: !on },
    asSwitch(on),
  );
}

/** @param {string} label @param {boolean} on */
function switched(label, on) {
  return [label, h("span.state", { "aria-hidden": true }, say(on ? "menu.on" : "menu.off"))];
}

/** @param {boolean} on */
function asSwitch(on) {
  return { role: "switch", "aria-checked": on };
}
