// The end of a game: who won, the awards, and what next.

import { classes, h } from "./dom.js";
import { FEATURES } from "./features.js";
import { GAMES } from "./games.js";
import { confetti } from "./motion.js";
import { button, isHost, moveButton, person, symbol } from "./parts.js";
import { distinctNames, listed, lookUp, nameAt, say, shortName } from "./say.js";

/** @param {App} app @param {Ending} ended @returns {Scene} */
export function ending(app, ended) {
  const { view } = app;
  const game = GAMES[ended.game];
  const me = view.me && view.seats[view.me.place];
  const isMe = (/** @type {Person} */ who) => who.symbol === me?.symbol && who.name === me.name;
  const myPlace = ended.finished && ended.ranking.find(([, who]) => isMe(who))?.[0];
  const winners = ended.finished ? ended.ranking.filter(([place]) => place === 1) : [];
  const short = distinctNames(ended.ranking.map(([, who]) => who.name));
  const nameOf = (/** @type {Person} */ who) =>
    shortName(short[ended.ranking.findIndex(([, each]) => each.name === who.name)] ?? who.name);
  const names = listed(winners.map(([, who]) => nameOf(who)));
  const ranking = ended.ranking.map(([place, who, score, byUnit]) =>
    h(
      `li.seat-${who.symbol}`,
      { class: classes({ winner: ended.finished && place === 1, me: isMe(who) }) },
      h("span.place", null, place ?? "–"),
      person(who),
      h("b", null, game?.score?.(score, who, view, byUnit) ?? score),
    ),
  );
  const awards = ended.awards.map(([feat, holders, count, record]) =>
    h(
      "li",
      null,
      h("b", null, `★ ${listed(holders.map(nameOf))}`),
      h("span", null, award(feat, count)),
      record && h("em", null, say("ending.record")),
    ),
  );
  const host = isHost(view);
  const waiting =
    !host && view.host !== null && say("ending.waiting", { name: nameAt(view, view.host) });
  const how = [
    game?.howItEnded?.(view),
    lookUp(ended.finished ? `ending.by.${ended.game}` : "ending.stopped", {}, ""),
  ];
  const count = ended.ranking.length;
  const alone = count === 1 && game?.endedAlone?.(ended.ranking[0]?.[2] ?? 0, view);
  const added = FEATURES.map((each) => each.ending?.(app, ended));
  const again = say(alone ? "ending.again" : "ending.rematch");
  const missing = listed(ended.missing.map((who) => shortName(who.name)));
  const unplaced = listed(ended.ranking.flatMap(([place, who]) => (place ? [] : [nameOf(who)])));
  const whyUnplaced = say("ending.unplaced", { names: unplaced });
  const actions = [
    missing && !alone && h("p.hint.missing", null, say("ending.missing", { names: missing })),
    waiting && h("p.hint", null, waiting),
    host &&
      button(
        ended.samePeople ? "" : ".primary",
        say("ending.newGame"),
        !app.busy && (() => app.set({ settingUp: true })),
      ),
    host && ended.samePeople && moveButton(app, ".primary", again, { do: "rematch" }),
  ];
  if (alone) {
    const body = h("div.stack.ending", null, alone.body, h("ul.awards", null, awards), added);
    return { key: "ending", look: "between ended", headline: alone.headline, body, actions };
  }
  return {
    key: "ending",
    look: "between ended",
    cue: names && me ? "fanfare" : undefined,
    headline: names
      ? say(winners.length > 1 ? "ending.win" : "ending.wins", { names })
      : say("ending.over"),
    detail: how.filter(Boolean).join(" "),
    body: h(
      "div.stack.ending",
      null,
      names &&
        h(
          "div.celebration.felt",
          null,
          podium(ended),
          myPlace &&
            count > 1 &&
            h(
              "p.standing",
              null,
              myPlace === 1
                ? say("ending.youWin")
                : say("ending.yourPlace", { place: myPlace, count }),
            ),
          confetti(),
        ),
      h("ol.rows.ranking", null, ranking),
      unplaced &&
        h(
          "p.hint",
          null,
          lookUp(`ending.unplaced.${ended.game}`, { names: unplaced }, whyUnplaced),
        ),
      h("ul.awards", null, awards),
      added,
      game?.lastResult?.(view),
    ),
    actions,
  };
}

/** The ranking says the same, so a screen reader skips this. @param {Ending} ended */
function podium({ ranking }) {
  const steps = [2, 1, 3].map((step) => {
    const people = ranking.filter(([place]) => place === step).map(([, who]) => who);
    const names = listed(people.map((who) => who.name));
    return (
      people.length > 0 &&
      h(
        `div.step-${step}`,
        { class: classes({ shared: people.length > 1 }) },
        h(
          "div",
          null,
          people.map((who) => symbol(who.symbol)),
        ),
        h("bdi", { class: classes({ long: names.length > 8 }) }, names),
        h("b", null, step),
      )
    );
  });
  return h("div.podium", { "aria-hidden": true }, steps);
}

/** @param {string} feat @param {number} count */
function award(feat, count) {
  const what = lookUp(`feat.${feat}.what`, { count, score: count });
  return say("ending.award", { title: lookUp(`feat.${feat}`), what });
}
