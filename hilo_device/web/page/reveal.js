// The reveal: the card turns or the dice land over the whole screen, and then it speaks to you.

import { cue } from "./cues.js";
import { h } from "./dom.js";
import { confetti, reducedMotion } from "./motion.js";
import { button } from "./parts.js";
import { say } from "./say.js";

const ONLOOKERS_STAY = 3500; // after it lands; a result of your own waits for your tap
const MOST_EARLIER = 3;

/** @type {{reveal: Reveal, key: number, landed: boolean, earlier: Reveal[]} | null} */
let showing = null;
let count = 0;
let timer = 0;

/** Your results that you have not yet moved on from are listed under the new one.
 * @param {App} app @param {Reveal} reveal */
export function startReveal(app, reveal) {
  const unread = showing ? [showing.reveal, ...showing.earlier] : [];
  const earlier = unread.filter((each) => each.tone !== "watch").slice(0, MOST_EARLIER);
  const seated = Boolean(app.view.me);
  const now = { reveal, key: ++count, landed: false, earlier: seated ? earlier : [] };
  const land = () => {
    now.landed = true;
    if (seated && reveal.tone !== "watch") cue(reveal.tone);
    else if (!now.earlier.length) timer = setTimeout(() => moveOn(app), ONLOOKERS_STAY);
    app.redraw();
  };
  showing = now;
  clearTimeout(timer);
  if (reveal.cue) cue(reveal.cue);
  timer = setTimeout(land, reducedMotion() ? 0 : reveal.lands);
}

export function closeReveal() {
  clearTimeout(timer);
  showing = null;
}

/** @param {App} app */
function moveOn(app) {
  const closed = showing?.reveal.closed;
  closeReveal();
  app.redraw();
  closed?.();
}

/** @param {App} app @param {Scene} next What waits behind it. @returns {Scene | null} */
export function revealScene(app, next) {
  if (!showing) return null;
  const { reveal, key, landed, earlier } = showing;
  const label = say(next.mine && app.view.game ? "reveal.yourTurn" : "goOn");
  return {
    key: `reveal ${key}`,
    look: `revealing ${landed ? `landed tone-${reveal.tone}` : ""}`,
    headline: landed ? reveal.headline : "",
    detail: landed ? reveal.why : "",
    body: [
      h("div.stage", { key, "aria-hidden": !landed }, h("div.rays"), reveal.stage),
      h(
        "div.outcome",
        { key },
        reveal.figure && h("p.figure", null, reveal.figure),
        reveal.more,
        reveal.standing && h("p.standing", null, reveal.standing),
        earlier.map(({ headline, figure }) =>
          h("p.hint", null, say("reveal.earlier", { result: `${headline} ${figure ?? ""}` })),
        ),
      ),
      landed && reveal.tone === "win" && confetti(),
    ],
    actions: button(".primary", label, landed && (() => moveOn(app)), { "data-means": "go on" }),
  };
}
