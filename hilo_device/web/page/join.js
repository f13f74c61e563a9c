// Before a seat: the code, and a name.

import { codeForm } from "./code.js";
import { h } from "./dom.js";
import { FEATURES } from "./features.js";
import { emblem } from "./lobby.js";
import { button, carefulButton, moveButton, nameForm, person } from "./parts.js";
import { chooseLanguage, lookUp, say, shortName } from "./say.js";

const MOST_SEATS = 8;

/** @param {import("./connection.js").Status} status @param {boolean} isBoard @returns {Scene} */
export function outside(status, isBoard) {
  return {
    headline: lookUp(`status.${status}`),
    detail: lookUp(`status.${status}.help`),
    body:
      (status === "code" || status === "last-group") &&
      h("div.stack.join", null, emblem(), codeForm(isBoard), !isBoard && chooseLanguage()),
  };
}

/** @param {App} app @returns {Scene} */
export function join(app) {
  const { view, local } = app;
  const seated = view.seats.filter((seat) => !seat.away);
  const free = view.seats.filter(
    (seat, place) =>
      !seat.away && !seat.bot && (!seat.phone || view.presence.away[place] === "asleep"),
  );
  const name = local.name.trim() || null;
  const noSeats = view.game !== null && !seated.length;
  const takeOver = free.map((seat) =>
    moveButton(
      app,
      "",
      person(seat),
      { do: "sit", name, seat: seat.symbol },
      { "aria-label": say("join.takeOver.seat", { name: shortName(seat.name) }) },
    ),
  );
  const full = seated.length >= MOST_SEATS;
  return {
    headline: say("join.title"),
    detail: noSeats
      ? lookUp(`${view.game}.noSeats`, {}, say("noPage"))
      : full
        ? say("join.full")
        : "",
    body: h(
      "div.stack.join",
      null,
      emblem(),
      !noSeats &&
        nameForm(app, say(view.inDoubt ? "join.withThem" : "join.sit"), (typed) =>
          app.send({ do: "sit", name: typed }),
        ),
      FEATURES.map((each) => each.join?.(app)),
      view.inDoubt &&
        h(
          "div.stack",
          null,
          carefulButton(app, "", say("join.newGroup"), { do: "sit", name, newGroup: true }),
          h("p.hint", null, say("join.newGroup.help")),
        ),
      free.length > 0 &&
        h(
          "section.stack",
          null,
          h("h2", null, say("join.takeOver")),
          h("div.pair", null, takeOver),
        ),
      button(".quiet", say("join.watch"), () => app.set({ watching: true })),
      chooseLanguage(),
    ),
  };
}
