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
export function upgrade({ version, offered, previous, busy, text }) {
  const title = say("upgrade");
  if (percentSent !== null || busy) {
    askedAtTable = false;
    const doing = percentSent === null ? text : say("upgrade.sending", { percent: percentSent });
    return section(title, h("p.panel", { role: "status" }, doing));
  }
  const problem = stopped ? say("upgrade.stopped") : text;
  /** @param {string} held @param {string} wanted */
  const install = (held, wanted) => async () => {
    askedAtTable = !(await act("install", { held, version: wanted })).mistake;
    state.draw();
  };
  return section(
    title,
    hint(say("upgrade.running", { version })),
    problem && h("p.mistake", { role: "alert" }, problem),
    askedAtTable && h("p.panel", { role: "status" }, say("upgrade.atTable")),
    offered &&
      h(
        "button.primary",
        { onclick: install("offered", offered) },
        say("upgrade.install", { version: offered }),
      ),
    h("button", { onclick: () => picker.click() }, say("upgrade.choose")),
    previous &&
      h(
        "button",
        { onclick: install("previous", previous) },
        say("upgrade.back", { version: previous }),
      ),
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
