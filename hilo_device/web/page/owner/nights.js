import { h } from "../dom.js";
import { chart, hint, section, verdict } from "./parts.js";
import { say } from "./say.js";
import { act } from "./table.js";

const FEWEST_HOURS = 8;
const NIGHTS_CHARTED = 14;

/** @param {Overview} overview */
export function nights(overview) {
  const { firstHour, openGame, opensOn } = overview;
  const [tonight, ...past] = overview.nights;
  const hours = tonight.hours.map((_, at) =>
    past.reduce((n, each) => n + (each.hours[at] ?? 0), 0),
  );
  const dated = past.filter((night) => night.day).length;
  const recent = past.slice(0, NIGHTS_CHARTED).reverse();
  const controls = [
    openGame && hint(say(openGame === "earlier" ? "nights.inPlay.earlier" : "nights.inPlay")),
    h("button", { onclick: () => newNight(openGame) }, say("nights.new")),
  ];
  const latest = [
    overview.lastNight === 0
      ? controls
      : section(
          say("nights.tonight"),
          figures(tonight),
          detail(tonight, firstHour, true),
          controls,
        ),
    lastNight(overview),
  ];
  return [
    opensOn === overview.lastNight ? latest.reverse() : latest,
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

/** @param {Overview} overview */
function lastNight({ nights, lastNight: at, beside, besideWeeks, firstHour }) {
  const night = at !== null && nights[at];
  if (!night) return null;
  const earlier = beside.flatMap((each) => nights[each] ?? []);
  return section(
    say("nights.last"),
    hint(night.title, at === 0 && `. ${say("nights.leftOpen")}`),
    figures(night),
    detail(night, firstHour),
    night.faults.length === 0 && night.groups !== null && hint(say("nights.noFaults")),
    earlier.length > 0 &&
      comparison(say(besideWeeks ? "nights.weeks" : "nights.before"), [night, ...earlier]),
  );
}

/** @param {Night} night @returns {[name: string, value: string | number][]} */
function counts(night) {
  return [
    [say("nights.games"), night.games],
    [say("nights.groups"), night.groups ?? "–"],
    [say("nights.players"), night.players],
    [say("nights.cameBack"), night.cameBack ?? "–"],
  ];
}

/** @param {Night} night */
function figures(night) {
  const all = counts(night).map(([name, value]) => figure(name, value));
  return h("dl.figures.felt", null, all, figure(say("nights.busiest"), busiest(night.hours)));
}

/** @param {string} caption @param {[Night, ...Night[]]} nights */
function comparison(caption, nights) {
  const heads = counts(nights[0]).map(([name]) => h("th", { scope: "col" }, name));
  const rows = nights.map((night) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, night.title),
      counts(night).map(([, value]) => h("td", null, value)),
    ),
  );
  const table = h(
    "table.beside",
    null,
    h("caption.hint", null, caption),
    h("thead", null, h("tr", null, h("td", null), heads)),
    h("tbody", null, rows),
  );
  return h("div.panel", null, table);
}

/** @param {Night} night @param {number} firstHour */
function pastNight(night, firstHour) {
  const brief = [
    say("nights.gameCount", { count: night.games }),
    say("nights.playerCount", { count: night.players }),
  ].join(", ");
  const summary = h("summary", null, h("b", null, night.title, h("small", null, brief)));
  return h("details", null, summary, figures(night), detail(night, firstHour));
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
function detail(night, firstHour, stillOn = false) {
  const names = night.champions.join(", ");
  const title = say(stillOn ? "nights.leads" : "nights.champion");
  const faults = night.faults.map((fault) => verdict("bad", fault));
  const kinds = night.kinds.map(([name, games]) => `${name}: ${games}.`).join(" ");
  const undated = ` ${say("nights.undated", { count: night.undated })}`;
  return [
    names && h("p.champion", null, h("small.hint", null, title), h("bdi", null, names)),
    faults.length > 0 && h("ul.verdicts", null, faults),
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
