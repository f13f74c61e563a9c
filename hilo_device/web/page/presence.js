// Who is here: the wait for a phone that is gone, going on without a slow seat, breaks and leaving.

import { h } from "./dom.js";
import { carefulButton, moveButton } from "./parts.js";
import { lookUp, say } from "./say.js";

/** @param {View} view @param {number[]} places */
function names(view, places) {
  return places.map((place) => view.seats[place]?.name).join(", ");
}

/** @param {Child} text @param {Child} [action] */
function banner(text, action) {
  return h(action ? "p.banner" : "p.banner.brief", null, h("span", null, text), action);
}

/** Where all play at once, all may be slow, and then nobody is kept waiting. @param {View} view */
function anyoneWaits({ seats, presence }) {
  const idle = (/** @type {number} */ place) =>
    !presence.away[place] && !presence.slow.includes(place);
  return seats.some((seat, place) => !seat.bot && !seat.away && idle(place));
}

/** One strip at most, so that the game keeps its room. @param {App} app @returns {Child} */
function notice(app) {
  const { view } = app;
  const { away, countdowns, slow, needed } = view.presence;
  const mine = view.me?.place;
  if (mine !== undefined && away[mine]) {
    const back = moveButton(app, ".primary", say("presence.back"), { do: "back" });
    return banner(say("presence.onBreak"), back);
  }
  if (countdowns.length) {
    const places = countdowns.map(([place]) => place);
    const seconds = Math.max(...countdowns.map(([, left]) => left));
    // Hidden from screen readers, which would read it out again every second.
    const count = h("span", { "aria-hidden": true }, say("presence.goesOn", { seconds }));
    return banner([say("presence.noPhone", { names: names(view, places) }), " ", count]);
  }
  if (needed.length) return banner(say("presence.needed"));
  const other = view.seats[slow.find((place) => place !== mine) ?? -1];
  if (mine === undefined) return null;
  if (slow.includes(mine)) return anyoneWaits(view) && banner(say("presence.hurry"));
  if (!other) return null;
  const move = { do: "go-on-without", seat: other.symbol };
  return banner(
    say("presence.slow", { name: other.name }),
    moveButton(app, "", say("presence.without"), move),
  );
}

/** What being away can cost in this game. @param {string} game */
function cost(game) {
  return lookUp(`presence.cost.${game}`, {}, say("presence.cost"));
}

/** For How to play, as a phone that sleeps never sees the menu's warning. @param {string} game */
export function awayRule(game) {
  return h("p", null, say("presence.rule"), " ", cost(game));
}

/** @param {App} app @returns {Child} */
function menu(app) {
  const { me, game, presence } = app.view;
  if (!me) return null;
  const mayRest = game && !presence.away[me.place];
  return [
    game && h("p.hint", null, cost(game)),
    mayRest && moveButton(app, "", say("presence.break"), { do: "break" }),
    carefulButton(app, "", say("presence.leave"), { do: "leave" }),
  ];
}

/** @param {App} app @param {number} place */
function seatTag({ view }, place) {
  const why = view.presence.away[place];
  return why ? lookUp(`presence.tag.${why}`) : false;
}

/** Close the menu as a break begins, to show the way back.
 * @param {App} app @param {View | null} before */
function viewChanged(app, before) {
  const resting = (/** @type {View | null} */ view) =>
    view?.me && view.presence.away[view.me.place] === "break";
  if (before && resting(app.view) && !resting(before)) app.set({ sheet: null });
}

/** @type {Feature} */
export default { notice, menu, seatTag, viewChanged };
