// Sending an upgrade to the table, which then asks whether to install it.

import { h } from "../dom.js";
import { hint, section } from "./parts.js";
import { say } from "./say.js";
import { act, ask, call, pause, refresh, state } from "./table.js";

const PIECE = 60 * 1024; // bytes; the server takes no more than 64 KiB in a request
const TRIES = 20; // in a row, before sending is given up

/** @type {number | null} */
let percentSent = null;
let stopped = false;
let askedAtTable = false;

// Kept out of the page, so that a redraw cannot replace it while its dialog is open.
const picker = Object.assign(document.createElement("input"), { type: "file", accept: ".zip" });
picker.onchange = () => {
  const file = picker.files?.[0];
  if (file) send(file).finally(() => (picker.value = ""));
};

/** @param {UpgradeStatus} status */
export function upgrade({ version, held, busy, text }) {
  const title = say("upgrade");
  if (percentSent !== null || busy) {
    askedAtTable = false;
    const doing = percentSent === null ? text : say("upgrade.sending", { percent: percentSent });
    return section(title, h("p.panel", { role: "status" }, doing));
  }
  const problem = stopped ? say("upgrade.stopped") : text;
  /** @param {UpgradeStatus["held"][0]} file */
  const install = ({ label, ...which }) => {
    const onclick = async () => {
      askedAtTable = !(await act("install", which)).mistake;
      state.draw();
    };
    return h(which.held === "offered" ? "button.primary" : "button", { onclick }, label);
  };
  return section(
    title,
    hint(say("upgrade.running", { version })),
    problem && h("p.mistake", { role: "alert" }, problem),
    askedAtTable && h("p.panel", { role: "status" }, say("upgrade.atTable")),
    held.map(install),
    h("button", { onclick: () => picker.click() }, say("upgrade.choose")),
  );
}

/** Each answer says where to go on from, so a lost piece is sent again. @param {File} file */
async function send(file) {
  show(0);
  let failures = (await ask("begin-upload", { size: file.size })).mistake ? TRIES : 0;
  /** @type {number | null} */
  let next = 0;
  while (next !== null && failures < TRIES && state.link !== "closed") {
    const answer = /** @type {{next: number | null} | null} */ (
      await call(`upgrade/${next}`, file.slice(next, next + PIECE))
    );
    failures = answer ? 0 : failures + 1;
    if (!answer || answer.next === next) await pause(answer ? 100 : 500);
    if (answer) next = answer.next;
    if (next) show(Math.floor((100 * next) / file.size));
  }
  stopped = next !== null;
  await refresh();
  show(null);
}

/** @param {number | null} percent */
function show(percent) {
  if (percent === percentSent) return;
  percentSent = percent;
  state.draw();
}
