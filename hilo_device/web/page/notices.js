// What the table tells everyone: what happened to a seat or the game, and who did it.

import { h } from "./dom.js";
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

/** @type {Feature} */
export default {
  viewChanged({ view, redraw }, before) {
    if (!before) return;
    const heard = before.run === view.run ? (before.notices.slice(-1)[0]?.number ?? 0) : 0;
    const own = view.me && view.seats[view.me.place]?.symbol;
    const fresh = view.notices.filter(
      ({ number, key, about }) =>
        number > heard && !(key.startsWith("SAT") && (!view.game || about?.symbol === own)),
    );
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
      "div.notices",
      { role: "status" },
      shown.map((notice) => h("p", { key: notice.number }, sentence(notice))),
    ),
};
