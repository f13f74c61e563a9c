import { h } from "../dom.js";
import { chart, hint, section } from "./parts.js";
import { lookUp, say } from "./say.js";
import { call, made, state } from "./table.js";

/** @type {Fairness | null} */
let faces = null;
let busy = false;
let problem = "";

export function fairness() {
  const sources = Object.entries(faces ?? {});
  return section(
    say("fairness"),
    hint(say("fairness.help")),
    h("button", { onclick: count }, busy ? say("fairness.counting") : say("fairness.count")),
    problem && h("p.mistake", { role: "alert" }, problem),
    faces && sources.length === 0 && hint(say("fairness.none")),
    sources.map(([source, dice]) => {
      const rolls = dice.red?.counts.reduce((sum, each) => sum + each, 0) ?? 0;
      return h(
        "div.panel.stack",
        null,
        h("h3", null, say("fairness.rolls", { source: lookUp("source", source), count: rolls })),
        Object.entries(dice).map(([key, { counts, verdict }]) => die(key, counts, verdict)),
      );
    }),
  );
}

/** @param {string} key @param {number[]} counts @param {string} verdict */
function die(key, counts, verdict) {
  const name = lookUp("die", key);
  return h(
    "figure",
    null,
    h(
      "figcaption",
      null,
      `${name}: `,
      h("b", { class: verdict === "suspect" && "mistake" }, lookUp("verdict", verdict)),
    ),
    verdict !== "judged together" &&
      chart(
        name,
        counts.map((count, at) => [String(at + 1), count]),
        32,
      ),
  );
}

async function count() {
  if (busy) return;
  busy = true;
  state.draw();
  const answer = await made("fairness");
  faces = answer.done ? /** @type {Fairness | null} */ (await call("file/fairness")) : null;
  problem = answer.mistake ?? (faces ? (answer.warning ?? "") : say("notTaken"));
  busy = false;
  state.draw();
}
