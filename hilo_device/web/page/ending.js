// The end of a game: who won, the awards, and what next.

import { classes, h } from "./dom.js";
import { FEATURES } from "./features.js";
import { GAMES } from "./games.js";
import { button, isHost, moveButton, person } from "./parts.js";
import { listed, lookUp, nameAt, say, shortName } from "./say.js";

/** @param {App} app @param {Ending} ended @returns {Scene} */
export function ending(app, ended) {
  const { view } = app;
  const game = GAMES[ended.game];
  const winners = ended.finished ? ended.ranking.filter(([place]) => place === 1) : [];
  const names = listed(winners.map(([, who]) => shortName(who.name)));
  const ranking = ended.ranking.map(([place, who, score]) =>
    h(
      "li",
      { class: classes({ winner: ended.finished && place === 1 }) },
      h("span.place", null, place ?? "–"),
      person(who),
      h("b", null, game?.score?.(score, who, view) ?? score),
    ),
  );
  const awards = ended.awards.map(([feat, holders, count, record]) =>
    h(
      "li",
      null,
      h("b", null, `★ ${listed(holders.map((who) => shortName(who.name)))}`),
      h("span", null, award(feat, count)),
      record && h("em", null, say("ending.record")),
    ),
  );
  const host = isHost(view);
  const waiting =
    !host && view.host !== null && say("ending.waiting", { name: nameAt(view, view.host) });
  return {
    headline: names
      ? say(winners.length > 1 ? "ending.win" : "ending.wins", { names })
      : say("ending.over"),
    detail: lookUp(ended.finished ? `ending.by.${ended.game}` : "ending.stopped", {}, ""),
    body: h(
      "div.stack.ending",
      null,
      game?.lastResult?.(view),
      h("ol.rows.ranking", null, ranking),
      h("ul.awards", null, awards),
      FEATURES.map((each) => each.ending?.(app, ended)),
      waiting && h("p.hint", null, waiting),
    ),
    actions: host && [
      button(
        ended.samePeople ? "" : ".primary",
        say("ending.newGame"),
        !app.busy && (() => app.set({ settingUp: true })),
      ),
      ended.samePeople && moveButton(app, ".primary", say("ending.rematch"), { do: "rematch" }),
    ],
  };
}

/** @param {string} feat @param {number} count */
function award(feat, count) {
  const what = lookUp(`feat.${feat}.what`, { count, score: count });
  return say("ending.award", { title: lookUp(`feat.${feat}`), what });
}
