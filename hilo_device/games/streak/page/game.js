// Streak on a phone. A right call turns its card in place, so that the next tap need not wait.

import { cue } from "../../../web/page/cues.js";
import { classes, h } from "../../../web/page/dom.js";
import { moveButton } from "../../../web/page/parts.js";
import { cardBack, cardFace, rankName, rankSign, turningCard } from "../../../web/page/props.js";
import { lookUp, nameAt, say } from "../../../web/page/say.js";

const TURN_OVER = 450; // milliseconds

let landsAt = 0; // until then the card is turning, and the headline must not give it away

/** @type {Game<StreakView>} */
export default {
  art: () => [cardFace([7, 3]), cardBack("")],
  scene,
  rules: () => lesson().map(({ caption }) => h("p", null, caption)),
  lesson,
  reveal,
  score: runOf,
  endedAlone: (score, { streak }) => ({
    headline: runOf(score),
    body: streak && felt(streak, score, streak.cards, false),
  }),
  viewChanged(view, before) {
    if (!before || !view.streak.running || !turned(view, before)) return;
    landsAt = performance.now() + TURN_OVER;
    cue("flip");
  },
};

/** @param {number} score */
function runOf(score) {
  return say("feat.streak-run.what", { score });
}

/** @param {StreakView} view @param {StreakView} before */
function turned({ streak }, before) {
  return `${streak.gone}` !== `${before.streak.gone}`;
}

/** @param {App<StreakView>} app @returns {Scene} */
function scene(app) {
  const { view } = app;
  const { player, running, cards, last, runs, gone, sides } = view.streak;
  const mine = player === view.me?.place;
  const turning = landsAt - performance.now();
  if (turning > 0) setTimeout(app.redraw, turning);
  const verdict = last && turning <= 0 ? last[2] : "ask";
  const asked = running ? lookUp(`streak.${verdict}`) : say("streak.yours");
  const calls = ["lower", "higher"].map((call) =>
    moveButton(app, `.primary.streak-${call}`, lookUp(`streak.${call}`), { do: "next", call }),
  );
  return {
    key: `${player} ${running} ${gone}`,
    headline: mine ? asked : say("streak.theirs", { name: nameAt(view, player ?? 0) }),
    detail: sides
      ? say("streak.toCome", { lower: sides[0], higher: sides[1] })
      : say("ending.by.streak"),
    mine,
    body: felt(view.streak, runs[player ?? 0] ?? 0, running ? cards : [], true),
    actions:
      mine && (running ? calls : moveButton(app, ".primary", say("streak.begin"), { do: "begin" })),
    seatNote: (place) => ({ score: `${runs[place] ?? "–"}`, role: "" }),
  };
}

/** @param {StreakView["streak"]} streak @param {number} run @param {Card[]} cards
 * @param {boolean} live The card turns, and the figures change as it lands. */
function felt({ gone, last, best }, run, [card, before], live) {
  const gained = Boolean(live && before && last?.[2] === "right");
  const piles = gone.map((count, at) =>
    h(
      "li",
      {
        class: classes({ up: card?.[0] === at + 1 }),
        "aria-label": `${rankName(at + 1)}: ${card ? count : 0}`,
      },
      [4, 3, 2, 1].map((nth) => h("i", { class: classes({ gone: !!card && nth <= count }) })),
      rankSign(at + 1),
    ),
  );
  return h(
    "div.felt.streak-felt",
    { key: `${gone} ${card}`, class: classes({ live }) },
    figure(say("streak.run"), run - Number(gained), run),
    figure(say("streak.best"), gained ? best[0] : best[1], best[1]),
    h(
      "div.streak-cards",
      null,
      before && cardFace(before),
      card ? (live ? turningCard : cardFace)(card) : cardBack(""),
    ),
    live && h("ol.streak-gone", { "aria-label": say("streak.gone") }, piles),
  );
}

/** @param {string} label @param {number} was @param {number} now */
function figure(label, was, now) {
  const old = was !== now && h("b.was", { "aria-hidden": true }, was);
  return h("p.streak-figure", null, old, h("b", null, now), h("span", null, label));
}

/** Only the card that ends a run fills the screen.
 * @param {StreakView} view @param {StreakView} before @returns {Reveal | null} */
function reveal(view, before) {
  if (!view.streak?.last || view.streak.running || !turned(view, before)) return null;
  const { cards, last, runs } = view.streak;
  const [card, previous] = cards;
  if (!card || !previous) return null;
  const [place, , verdict] = last;
  const mine = place === view.me?.place;
  const signs = { rank: rankSign(card[0]), before: rankSign(previous[0]) };
  return {
    stage: turningCard(card),
    lands: TURN_OVER,
    cue: "flip",
    tone: mine ? (verdict === "wrong" ? "lose" : "win") : "watch",
    headline: verdict === "wrong" ? say("streak.wrong", signs) : say("streak.cleared"),
    why: mine ? undefined : nameAt(view, place),
    figure: runOf(runs[place] ?? 0),
    standing: `${say("streak.best")}: ${view.streak.best[1]}`,
  };
}

function lesson() {
  const picture = (/** @type {Child[]} */ ...parts) => h("span.streak-picture", null, parts);
  const [five, nine, three] = [cardFace([5, 0]), cardFace([9, 1]), cardFace([3, 2])];
  return [
    { picture: picture(five, cardBack("")), caption: say("streak.lesson.call") },
    { picture: picture(five, h("b", null, "+1"), nine), caption: say("streak.lesson.right") },
    { picture: picture(nine, h("b", null, "×"), three), caption: say("streak.lesson.wrong") },
  ];
}
