// Hi-Lo's table: the thirteen piles, and between them the card and what is at stake.

import { classes, h } from "../../../web/page/dom.js";
import { button, person } from "../../../web/page/parts.js";
import { cardBack, cardFace, rankName, rankSign } from "../../../web/page/props.js";
import { lookUp, say } from "../../../web/page/say.js";
import { recall } from "../../../web/page/stored.js";
import { learned, tip } from "../../../web/page/tips.js";

// Each rank's row and column, from the Ace: in a tall horseshoe, and in a wide one.
const TALL = "6/1 5/1 4/1 3/1 2/1 1/2 1/3 1/4 2/5 3/5 4/5 5/5 6/5".split(" ");
const WIDE = "4/1 3/1 2/1 1/1 1/2 1/3 1/4 1/5 1/6 1/7 2/7 3/7 4/7".split(" ");
const FULL_PILE = 4;

/** @param {App<CardsView>} app */
export function horseshoe(app) {
  const { view } = app;
  const means = tapMeans(view);
  const status = view.countdown
    ? say("cards.countdown", { count: view.countdown })
    : [say("cards.left", { count: view.turn.toPlay }), misses(view)];
  return h(
    "div.card-table",
    null,
    h(
      "div.felt.horseshoe",
      { role: "group", "aria-label": say("cards.piles") },
      view.turn.left.map((_, at) => pile(app, at + 1)),
      h(
        "div.middle",
        { class: classes({ dealing: view.me?.place === view.turn.dealer }) },
        means === "guess" && tip("cards.guess", say("cards.tip.guess"), "up"),
        means === "call" && tip("cards.call", say("cards.tip.call"), "up"),
        view.me?.card && tip("cards.look", say("cards.tip.look")),
        h("div.in-hand", null, card(app), answerStamp(view.turn)),
        h("div.at-stake", null, stakes(view), h("p.to-play", null, status)),
      ),
    ),
  );
}

/** What a tap on a pile means for this phone. @param {CardsView} view */
export function tapMeans({ me, turn }) {
  if (!me || turn.offering) return null;
  if (me.place === turn.guesser) return turn.awaitsGuess ? "guess" : null;
  if (me.place === turn.dealer) return turn.guesses.length > 1 ? "show" : null;
  return turn.told ? null : "call";
}

/** The table's setting counts until this guest chooses. @param {CardsView} view */
export function coachIsOn(view) {
  return recall("coach", view.cardRules.coach);
}

/** @param {App<CardsView>} app @param {number} rank */
function pile(app, rank) {
  const { view } = app;
  const { turn } = view;
  const count = turn.left[rank - 1] ?? 0;
  const possible = turn.possible.includes(rank);
  const out = count > 0 && !possible;
  const means = possible && tapMeans(view);
  const advice = means === "guess" && coachIsOn(view) && turn.advice;
  const chance = advice ? (advice.chances[rank - 1] ?? 0) : 0;
  const best = advice && advice.best === rank;
  const guessed = turn.guesses.includes(rank);
  const called = view.me?.call === rank;
  const plain = say(count ? "cards.pile" : "cards.pile.closed", { rank: rankName(rank), count });
  let label = out ? say("cards.pile.out", { pile: plain }) : plain;
  if (advice) label = say(best ? "cards.pile.best" : "cards.pile.coach", { pile: plain, chance });
  let mark = guessed ? say("cards.guessed.mark") : called ? say("cards.called.mark") : "";
  if (advice) mark = `${best ? "★" : ""}${say("percent", { number: chance })}`;
  const dots = Array.from({ length: count }, () => h("i"));
  const act = () => {
    learned(`cards.${means}`);
    app.send({ do: means || "", rank });
  };
  return button(
    `.pile.rank-${rank}.of-${FULL_PILE - count}`,
    [h("b", null, rankSign(rank)), h("span.dots", null, dots), mark && h("em", null, mark)],
    means && !app.busy && act,
    {
      class: classes({
        closed: !count,
        out,
        offered: means && means !== "call",
        marked: best || (guessed && possible),
        called,
        noted: mark,
      }),
      style: { "--tall": TALL[rank - 1], "--wide": WIDE[rank - 1] },
      "data-means": `pile ${rank}`,
      "aria-label": label,
      "aria-pressed": means === "call" ? called : null,
    },
  );
}

/** The hidden card is in the document only while it is held. @param {App<CardsView>} app */
function card(app) {
  const { me, turn } = app.view;
  const look = { key: turn.toPlay, class: classes({ asked: !turn.awaitsGuess }) };
  if (!me?.card) {
    return h(
      "div.dealt",
      { ...look, role: "img", "aria-label": say("cards.hidden") },
      cardBack(""),
    );
  }
  const show = () => app.set({ peeking: true });
  const hide = () => {
    if (app.local.peeking) learned("cards.look");
    app.set({ peeking: false });
  };
  const isPress = (/** @type {KeyboardEvent} */ event) =>
    event.key === " " || event.key === "Enter";
  return h(
    "button.dealt.peek",
    {
      ...look,
      type: "button",
      "data-means": "look",
      "aria-live": "polite",
      onpointerdown: show,
      onpointerup: hide,
      onpointerleave: hide,
      onpointercancel: hide,
      onblur: hide,
      onkeydown: (/** @type {KeyboardEvent} */ event) => void (isPress(event) && show()),
      onkeyup: hide,
      oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
    },
    cardBack(""),
    app.local.peeking ? cardFace(me.card) : h("span.hold", null, say("cards.hold")),
  );
}

/** The headline says the same, so a screen reader skips it. @param {CardsView["turn"]} turn */
function answerStamp({ told }) {
  const props = { class: `says-${told}`, "aria-hidden": true };
  return told && h("b.stamp", props, lookUp(`cards.said.${told}`));
}

/** Who owes how much, if the guess hits and if it misses. @param {CardsView} view */
function stakes(view) {
  const { stakes, dealer, guesser, atRisk } = view.turn;
  const deck = atRisk && h("em", null, cardBack(""), say("cards.stake.deck"));
  return h(
    "div.stakes",
    null,
    stake(view, say("cards.stake.hit"), dealer, stakes.hit),
    stake(view, say("cards.stake.miss"), guesser, stakes.miss, deck),
  );
}

/** @param {CardsView} view @param {string} title @param {number} place
 * @param {Stake | null} owed Null if it cannot happen. @param {Child} [more] */
function stake(view, title, place, owed, more) {
  const seat = view.seats[place];
  if (!owed || !seat) return null;
  const [least, most, unit] = owed;
  const range = `${least < most ? `${least}–` : ""}${say(unit, { count: most })}`;
  return h(
    "p.stake",
    { class: classes({ risky: more }) },
    h("small", null, title),
    person(seat),
    h("b", null, range),
    more,
  );
}

/** A cross for each miss in the run, and a ring for each that is still needed to pass the deck.
 * @param {CardsView} view */
function misses({ turn, cardRules }) {
  const label = say("cards.misses", { misses: turn.misses, most: cardRules.misses });
  const marks = Array.from({ length: cardRules.misses }, (_, at) =>
    h("i", { class: classes({ cross: at < turn.misses }) }),
  );
  return h("span.misses", { role: "img", "aria-label": label }, say("cards.misses.short"), marks);
}
