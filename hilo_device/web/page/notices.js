// What the table tells everyone: what happened to a seat or the game, and who did it.

import { h } from "./dom.js";
import { isHost } from "./parts.js";
import { lookUp, shortName } from "./say.js";

const STAYS = 6000;
const MOST_SHOWN = 2;

/** @type {Notice[]} */
let shown = [];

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
    shown = [...shown, ...fresh].slice(-MOST_SHOWN);
    setTimeout(() => {
      shown = shown.filter((notice) => !fresh.includes(notice));
      redraw();
    }, STAYS);
  },

  // They float over the page, so that no button moves under a finger when one comes or goes.
  overlay: () =>
    h(
      "div.happenings",
      { role: "status" },
      shown.map((notice) => h("p", { key: notice.number }, sentence(notice))),
    ),
};
