import { h } from "../dom.js";
import { hint, section, verdict } from "./parts.js";
import { say } from "./say.js";
import { ask, pause, state } from "./table.js";

const FRAME_EVERY = 500;
const ID = "live-view";

/** @type {Finding[] | null} */
let findings = null;
let frame = 0;
let watch = 0; // the number of the loop that is running; 0 if none is
let watches = 0;

export function camera() {
  const src = `/owner/camera.jpg?${frame}`;
  const view = findings
    ? [
        h("img.view", { src, alt: say("camera.view") }),
        h(
          "ul.verdicts",
          null,
          findings.map(([topic, ok, seen, advice]) =>
            verdict(ok ? "good" : "bad", `${topic || say("camera")}: ${seen}`, advice),
          ),
        ),
      ]
    : hint(say("camera.waiting"));
  return section(
    say("camera.aim"),
    hint(say("camera.help")),
    h("button", { onclick: toggle }, watch ? say("camera.stop") : say("camera.show")),
    watch > 0 && h("div.stack", { id: ID }, view),
  );
}

async function toggle() {
  const mine = watch ? 0 : ++watches;
  watch = mine;
  findings = null;
  state.draw();
  while (mine && watch === mine && document.getElementById(ID)) {
    const picture = document.querySelector(`#${ID} img`);
    // A new frame would cancel one that a slow network is still bringing.
    if (!document.hidden && !(picture instanceof HTMLImageElement && !picture.complete)) {
      findings = (await ask("look")).findings ?? null;
      frame += 1;
      state.draw();
    }
    await pause(FRAME_EVERY);
  }
  if (watch === mine) watch = 0;
}
