// Between games: who is here, and for the host, the next game and its rules.

import { h } from "./dom.js";
import { GAMES } from "./games.js";
import { button, gameName, isHost, moveButton, person, select } from "./parts.js";
import { lookUp, nameAt, say, shortName } from "./say.js";

const MOST_SEATS = 8;

/** @param {App} app @returns {Scene} */
export function lobby(app) {
  const { view, local } = app;
  if (!isHost(view)) {
    const host = view.host === null ? null : nameAt(view, view.host);
    const picture = app.isBoard && view.records.length ? recordLists(view.records) : emblem();
    return {
      headline: host ? say("lobby.waiting", { name: host }) : say("lobby.empty"),
      body: h("div.stack", null, picture, seatList(app)),
    };
  }
  const offered = view.choices[local.game] ?? {};
  const game = GAMES[local.game];
  const chosen = (/** @type {string} */ key) => local.choices[key] ?? offered[key]?.[0];
  const seats = view.seats.filter((seat) => !seat.away);
  const room = MOST_SEATS - seats.length;
  const bots = game?.takesBots ? Math.min(local.bots, room) : 0;
  const all = Object.fromEntries(Object.keys(offered).map((key) => [key, chosen(key)]));
  const setUp = game?.setUp?.(app, all, bots) ?? {};
  const keys = Object.keys(offered).filter((key) => !setUp.hidden?.includes(key));
  const choices = Object.fromEntries(keys.map((key) => [key, chosen(key)]));
  const options = keys.map((key) =>
    select(
      lookUp(`option.${key}`),
      (offered[key] ?? []).map((value) => [
        value,
        lookUp(`option.${key}.${value}`, {}, `${value}`),
      ]),
      chosen(key) ?? "",
      (value) => app.set({ choices: { ...local.choices, [key]: value } }),
    ),
  );
  const counts = Array.from({ length: room + 1 }, (_, count) => count);
  const start = { do: "start", game: local.game, choices, bots, first: setUp.first };
  return {
    headline: say("lobby.choose"),
    detail: setUp.detail ?? say("lobby.choose.help"),
    mine: true,
    body: h(
      "div.stack",
      null,
      h(
        "div.pair",
        null,
        Object.keys(GAMES).map((kind) => gameButton(app, kind)),
      ),
      seatList(app),
      room > 0 && moveButton(app, ".quiet", say("lobby.addSeat"), { do: "add-seat" }),
      h(
        "div.options",
        null,
        options,
        game?.takesBots &&
          select(
            say("lobby.bots"),
            counts.map((count) => [count, `${count}`]),
            bots,
            (count) => app.set({ bots: count }),
          ),
        setUp.fields,
      ),
    ),
    actions: moveButton(app, ".primary", say("lobby.start", { game: gameName(local.game) }), start),
  };
}

/** @param {App} app @param {string} game */
function gameButton(app, game) {
  const label = [
    art(game),
    h("b", null, gameName(game)),
    h("small", null, lookUp(`game.${game}.help`)),
  ];
  return button(".game", label, () => app.set({ game }), {
    "aria-pressed": app.local.game === game,
  });
}

/** @param {App} app */
function seatList(app) {
  const rows = app.view.seats.map((seat, place) => {
    if (seat.away) return null;
    const mine = place === app.view.me?.place;
    const how = mine ? "you" : seat.bot ? "bot" : seat.phone ? "lobby.onPhone" : "lobby.atButtons";
    const label = { "aria-label": say("lobby.remove", { name: shortName(seat.name) }) };
    const remove = { do: "remove-seat", seat: seat.symbol };
    const removable = isHost(app.view) && !seat.phone;
    return h(
      "li",
      null,
      person(seat),
      h("small", null, say(how)),
      removable && moveButton(app, ".quiet.square", "✕", remove, label),
    );
  });
  return h("ul.rows", { "aria-label": say("seats") }, rows);
}

export function emblem() {
  return h("div.emblem", null, Object.keys(GAMES).map(art));
}

/** @param {string} kind */
function art(kind) {
  return h("span.art", { "aria-hidden": true }, GAMES[kind]?.art());
}

/** The board shows the house records, or with several tables the whole bar's.
 * @param {RecordList[]} lists */
function recordLists(lists) {
  const panels = lists.map(([title, records]) =>
    h("section", null, h("h2", null, title), h("ul", null, records.map(record))),
  );
  return h("div.records", null, panels);
}

/** @param {RecordList[1][number]} record */
function record([title, what, who, table]) {
  return h(
    "li",
    null,
    h("small", null, title),
    h("small", null, h("bdi", null, table)),
    h("span", null, what),
    h("b", null, h("bdi", null, who)),
  );
}
