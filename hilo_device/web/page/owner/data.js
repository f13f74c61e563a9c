import { h } from "../dom.js";
import { hint, section } from "./parts.js";
import { say } from "./say.js";
import { ask, made, pause, refresh, state } from "./table.js";
import { upgrade } from "./upgrade.js";

/** @type {[string, string, string][]} */
const FILES = [
  ["workbook", say("files.workbook"), say("files.workbook.help")],
  ["games", say("files.games"), say("files.games.help")],
  ["records", say("files.records"), say("files.records.help")],
  ["backup", say("files.backup"), say("files.backup.help")],
];

/** @type {Map<string, OwnerAnswer>} An empty answer is a file that is being made. */
const asked = new Map();
/** @type {OwnerAnswer | null} */
let dateAnswer = null;

/** A file or a question from an earlier look at this tab would be out of date. */
export function forgetAnswers() {
  dateAnswer = null;
  for (const [file, answer] of asked) if (answer.done || answer.mistake) asked.delete(file);
}

/** @param {Overview} overview */
export function data({ date, dateResult, upgrade: status }) {
  return [
    section(
      say("date"),
      h("p.panel.date", null, date ?? say("date.none")),
      !date && hint(say("date.help")),
      dateAnswer?.zones
        ? whichZone(dateAnswer.zones)
        : h("button", { class: !date && "primary", onclick: () => setDate() }, say("date.set")),
      h(
        "p.hint",
        { role: "status" },
        dateAnswer && !dateAnswer.zones && (dateAnswer.mistake ?? dateResult),
      ),
    ),
    section(say("files"), FILES.map(download)),
    status && upgrade(status),
  ];
}

/** @param {Zones} zones */
function whichZone({ table, phone, fixed }) {
  const keep = table ? say("zone.keep", { zone: table }) : say("zone.dateOnly");
  return h(
    "div.panel.stack",
    { role: "alert" },
    table && h("p", null, say("zone.differs", { table, phone })),
    fixed && h("p", null, say("zone.fixed", { zone: phone })),
    h("button", { onclick: () => setDate(false) }, keep),
    h("button", { onclick: () => setDate(true) }, say("zone.take", { zone: phone })),
  );
}

/** @param {boolean} [takeZone] */
async function setDate(takeZone) {
  const now = new Date();
  const answer = await ask("set-date", {
    takeZone,
    seconds: Math.round(now.getTime() / 1000),
    zone: Intl.DateTimeFormat().resolvedOptions().timeZone ?? "",
    minutesAhead: -now.getTimezoneOffset(),
  });
  if (!answer.mistake) await refresh(); // or the last try's result would pass for this one's
  dateAnswer = answer;
  state.draw();
  await pause(300);
  refresh();
}

/** @param {[string, string, string]} each */
function download([file, name, about]) {
  const answer = asked.get(file);
  const problem = answer?.mistake ?? answer?.warning;
  const busy = answer && !answer.done && !answer.mistake;
  const href = `/owner/file/${file}`;
  const onclick = async () => {
    if (busy) return;
    asked.set(file, {});
    state.draw();
    const result = await made(file);
    asked.set(file, result);
    state.draw();
    if (result.done)
      document.querySelector(`a[href="${href}"]`)?.dispatchEvent(new MouseEvent("click"));
  };
  return h(
    "div",
    null,
    h(
      "button.download",
      { onclick },
      h("span", null, h("b", null, name), h("small", null, busy ? say("files.making") : about)),
      h("i", { "aria-hidden": true }, "↓"),
    ),
    problem && h("p.mistake", { role: "alert" }, problem),
    answer?.done && h("a.button.quiet", { href, download: "" }, say("files.link")),
  );
}
