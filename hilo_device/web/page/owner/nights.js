import { h } from "../dom.js";
import { chart, hint, section } from "./parts.js";
import { say } from "./say.js";
import { act } from "./table.js";

const FEWEST_HOURS = 8;
const NIGHTS_CHARTED = 14;

/** @param {Overview} overview */
export function nights({ nights: [tonight, ...past], firstHour, openGame }) {
  const hours = tonight.hours.map((_, at) =>
    past.reduce((n, each) => n + (each.hours[at] ?? 0), 0),
  );
  const dated = past.filter((night) => night.day).length;
  const recent = past.slice(0, NIGHTS_CHARTED).reverse();
  return [
    section(
      say("nights.tonight"),
      h(
        "dl.figures.felt",
        null,
        figure(say("nights.games"), tonight.games),
        figure(say("nights.players"), tonight.players),
        figure(say("nights.busiest"), busiest(tonight.hours)),
      ),
      detail(tonight, firstHour),
      openGame && hint(say(openGame === "earlier" ? "nights.inPlay.earlier" : "nights.inPlay")),
      h("button", { onclick: () => newNight(openGame) }, say("nights.new")),
    ),
    section(
      say("nights.past"),
      past.length === 0 && hint(say("nights.none")),
      recent.length > 1 &&
        panel(
          say("nights.each"),
          recent.map((night) => [String(night.day ?? "?"), night.games]),
        ),
      byHour(say("nights.allByHour", { count: dated }), hours, firstHour),
      h(
        "div.list",
        null,
        past.map((night) => pastNight(night, firstHour)),
      ),
    ),
  ];
}

/** @param {Night} night @param {number} firstHour */
function pastNight(night, firstHour) {
  const figures = [
    say("nights.gameCount", { count: night.games }),
    say("nights.playerCount", { count: night.players }),
  ].join(", ");
  const summary = h("summary", null, h("b", null, night.title, h("small", null, figures)));
  return h("details", null, summary, detail(night, firstHour));
}

/** @param {Overview["openGame"]} openGame */
function newNight(openGame) {
  const game = openGame === "tonight" ? ` ${say("nights.new.game")}` : "";
  if (confirm(say("nights.new.sure") + game)) act("new-night");
}

/** @param {string} name @param {string | number} value */
function figure(name, value) {
  return h("div", null, h("dt", null, name), h("dd", null, value));
}

/** @param {number[]} hours */
function busiest(hours) {
  const most = Math.max(...hours);
  return most ? `${twoDigits(hours.indexOf(most))}:00` : "–";
}

/** @param {Night} night @param {number} firstHour */
function detail(night, firstHour) {
  const kinds = night.kinds.map(([name, games]) => `${name}: ${games}.`).join(" ");
  const undated = ` ${say("nights.undated", { count: night.undated })}`;
  return [
    byHour(say("nights.byHour"), night.hours, firstHour),
    night.games > 0 && hint(kinds, night.undated > 0 && undated),
  ];
}

/** From the first busy hour to the last. @param {string} name
 * @param {number[]} hours @param {number} firstHour */
function byHour(name, hours, firstHour) {
  const all = hours.map((_, at) => (firstHour + at) % 24);
  const busy = all.flatMap((hour, at) => (hours[hour] ? [at] : []));
  if (busy.length === 0) return null;
  const end = Math.min(24, Math.max(FEWEST_HOURS, Math.max(...busy) + 2));
  const start = Math.max(0, Math.min(Math.min(...busy) - 1, end - FEWEST_HOURS));
  return panel(
    name,
    all.slice(start, end).map((hour) => [twoDigits(hour), hours[hour] ?? 0]),
  );
}

/** @param {string} name @param {[string, number][]} columns */
function panel(name, columns) {
  return h("figure.panel", null, h("figcaption.hint", null, name), chart(name, columns));
}

/** @param {number} hour */
function twoDigits(hour) {
  return String(hour).padStart(2, "0");
}
