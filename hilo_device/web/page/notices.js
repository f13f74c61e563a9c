// What the table tells everyone: what happened to a seat or the game, and who did it.

import { h } from "./dom.js";
import { isHost } from "./parts.js";
import { lookUp, shortName } from "./say.js";

const STAYS = 6000;
const STAYS_IF_MORE = 2500;
const MOST_KEPT = 4;

/** The first is on show. Two at once would cover the headline. @type {Notice[]} */
let queue = [];
let shownAt = 0;
let timer = 0;

/** @param {() => void} redraw */
function scheduleNext(redraw) {
  clearTimeout(timer);
  if (!queue.length) return;
  const until = shownAt + (queue.length > 1 ? STAYS_IF_MORE : STAYS);
  timer = setTimeout(() => {
    queue = queue.slice(1);
    shownAt = performance.now();
    scheduleNext(redraw);
    redraw();
  }, until - performance.now());
}

/** @param {Notice} notice */
function sentence({ key, by, about }) {
  return lookUp(`notice.${key}`, {
    by: shortName(by?.name ?? ""),
    name: shortName(about?.name ?? ""),
  });
}

/** Whether the page shows it already, in its list of seats or in a banner.
 * @param {View} view @param {Notice} notice */
function isPlain(view, { key, about }) {
  const own = view.me && view.seats[view.me.place]?.symbol;
  if (key.startsWith("SAT")) return !view.game || about?.symbol === own;
  return key.startsWith("SEAT_ASKED") && (isHost(view) || Boolean(view.request));
}

/** @type {Feature} */
export default {
  viewChanged({ view, redraw }, before) {
    if (!before) return;
    const heard = before.run === view.run ? (before.notices.slice(-1)[0]?.number ?? 0) : 0;
    const fresh = view.notices.filter((notice) => notice.number > heard && !isPlain(view, notice));
    if (!fresh.length) return;
    const [first] = queue;
    queue = [...queue, ...fresh].slice(-MOST_KEPT);
    if (queue[0] !== first) shownAt = performance.now();
    scheduleNext(redraw);
  },

  // They float over the page, so that no button moves under a finger when one comes or goes.
  overlay: () =>
    h(
      "div.happenings",
      { role: "status" },
      queue.slice(0, 1).map((notice) => h("p", { key: notice.number }, sentence(notice))),
    ),
};
