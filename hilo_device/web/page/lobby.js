// Between games: who is here, a turn in pictures, and for the host, the next game and its rules.

import { classes, h } from "./dom.js";
import { FEATURES } from "./features.js";
import { GAMES } from "./games.js";
import { soundSwitch } from "./menu.js";
import { button, gameName, isHost, moveButton, select, symbol } from "./parts.js";
import { distinctNames, lookUp, nameAt, say, shortName } from "./say.js";

const MOST_SEATS = 8;
const CROSS = "M5 5l14 14M19 5L5 19";
const PENCIL = "M3 21l2-7L16 3l5 5-11 11z";

/** @param {App} app @returns {Scene} */
export function lobby(app) {
  if (isHost(app.view)) return hostsLobby(app);
  const { view, local } = app;
  const host = view.host === null ? null : nameAt(view, view.host);
  const headline = host ? say("lobby.waiting", { name: host }) : say("lobby.empty");
  const added = FEATURES.map((each) => each.lobby?.(app));
  if (app.isBoard) {
    const shown = view.records.length ? recordLists(view.records) : Object.keys(GAMES).map(lesson);
    return { headline, body: h("div.stack.lobby", null, seatList(app), shown, added) };
  }
  return {
    headline,
    detail: say("lobby.learn"),
    body: h(
      "div.stack.lobby",
      null,
      seatList(app),
      gamePicker(app),
      lesson(local.game),
      added,
      soundSwitch(app),
    ),
  };
}

/** @param {App} app @returns {Scene} */
function hostsLobby(app) {
  const { view, local } = app;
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
  const option = (/** @type {string} */ key) =>
    select(
      lookUp(`option.${key}`),
      (offered[key] ?? []).map((value) => [
        value,
        lookUp(`option.${key}.${value}`, {}, `${value}`),
      ]),
      chosen(key) ?? "",
      (value) => app.set({ choices: { ...local.choices, [key]: value } }),
    );
  const featured = keys.filter((key) => key === setUp.featured).map(option);
  const options = keys.filter((key) => key !== setUp.featured).map(option);
  const showOptions = () => document.querySelector(".options.rest")?.scrollIntoView();
  const counts = Array.from({ length: room + 1 }, (_, count) => count);
  const start = { do: "start", game: local.game, choices, bots, first: setUp.first };
  return {
    headline: say("lobby.choose"),
    detail: setUp.detail ?? say("lobby.choose.help"),
    mine: true,
    body: h(
      "div.stack.lobby",
      null,
      gamePicker(app),
      seatList(app),
      featured.length > 0 && h("div.options", { key: "featured" }, featured),
      lesson(local.game),
      h(
        "div.options.rest",
        { key: "rest" },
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
      room > 0 && moveButton(app, "", say("lobby.addSeat"), { do: "add-seat" }),
      FEATURES.map((each) => each.lobby?.(app)),
      soundSwitch(app),
    ),
    actions: [
      options.length > 0 && button(".to-options", say("lobby.options"), showOptions),
      moveButton(app, ".primary", say("lobby.start", { game: gameName(local.game) }), start),
    ],
  };
}

/** @param {App} app */
function gamePicker(app) {
  const buttons = Object.keys(GAMES).map((game) =>
    button(".game", [art(game), h("b", null, gameName(game))], () => app.set({ game }), {
      "aria-pressed": app.local.game === game,
    }),
  );
  return h("div.games", null, buttons);
}

/** @param {string} kind */
export function lesson(kind) {
  const steps = (GAMES[kind]?.lesson?.() ?? []).map(({ picture, caption }, at) =>
    h(
      "li",
      { style: { "--step": at } },
      h("div.picture", { "aria-hidden": true }, picture),
      h("p", null, caption),
    ),
  );
  return h(
    "section.lesson.felt",
    { key: kind },
    h("h2", null, `${gameName(kind)}: ${lookUp(`game.${kind}.help`)}`),
    h("ol", null, steps),
  );
}

/** @param {App} app */
function seatList(app) {
  const { view } = app;
  const names = distinctNames(view.seats.map((seat) => seat.name));
  const tiles = view.seats.map((seat, place) => {
    if (seat.away) return null;
    const mine = place === view.me?.place;
    const kind = seat.bot ? "bot" : !seat.phone && "lobby.atButtons";
    const how = mine ? "you" : place === view.host ? "lobby.host" : kind;
    const tag = FEATURES.map((each) => each.seatTag?.(app, place)).find(Boolean);
    const label = { "aria-label": say("lobby.remove", { name: shortName(seat.name) }) };
    const remove = { do: "remove-seat", seat: seat.symbol };
    return h(
      `li.seat-${seat.symbol}`,
      { key: seat.symbol, class: classes({ me: mine }) },
      symbol(seat.symbol),
      h("bdi", { title: seat.name }, names[place]),
      h("small", null, tag || (how && say(how))),
      isHost(view) && !seat.phone && moveButton(app, ".quiet.square", sign(CROSS), remove, label),
      mine &&
        button(".quiet.square", sign(PENCIL), () => app.set({ sheet: "name" }), {
          "aria-label": say("menu.rename"),
        }),
    );
  });
  return h("ul.guests", { "aria-label": say("seats") }, tiles);
}

/** @param {string} d */
function sign(d) {
  return h("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d }));
}

export function emblem() {
  return h("div.emblem.felt", null, Object.keys(GAMES).map(art));
}

/** @param {string} kind */
function art(kind) {
  return h("span.art", { "aria-hidden": true }, GAMES[kind]?.art());
}

/** The board shows the house records, or with several tables the whole bar's.
 * @param {RecordList[]} lists */
export function recordLists(lists) {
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
