// An idle board loops through the leaders, the records and a turn of each game. It keeps its own
// time, so the table sends nothing meanwhile.

import { classes, h } from "./dom.js";
import { GAMES } from "./games.js";
import { lesson, recordLists } from "./lobby.js";

const SLIDE_STAYS = 9000;

let slide = 0;
let timer = 0;

/** @type {Feature} */
export default {
  viewChanged(app) {
    if (app.isBoard && app.view.attract) {
      timer ||= setInterval(() => {
        slide += 1;
        app.redraw();
      }, SLIDE_STAYS);
    } else {
      clearInterval(timer);
      slide = timer = 0;
    }
  },
  scene({ isBoard, view }) {
    const { attract, records } = view;
    if (!(isBoard && attract)) return null;
    const slides = [
      ...attract.leaders.map(([title, note, rows]) => scene([title, note], leaders(rows))),
      ...(records.length ? [scene(attract.records, recordLists(records))] : []),
      ...Object.keys(GAMES).map((kind) => scene(attract.start, lesson(kind))),
    ];
    const shown = slides[slide % slides.length];
    const press = h("p.press", null, attract.press);
    return shown ? { ...shown, body: h("div.stack.lobby.attract", null, shown.body, press) } : null;
  },
};

/** @param {Heading} heading @param {Child} body @returns {Scene} */
function scene([headline, detail], body) {
  return { headline, detail, body };
}

/** @param {LeaderRow[]} rows */
function leaders(rows) {
  const lines = rows.map(([place, name, points]) =>
    h(
      "li",
      { class: classes({ winner: place === 1, champion: points === null }) },
      points !== null && h("span.place", null, place),
      h("span.regular", null, h("bdi", null, name)),
      points !== null && h("b", null, points),
    ),
  );
  return h("ol.rows.ranking.standings", null, lines);
}
