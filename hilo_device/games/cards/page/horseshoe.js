// Hi-Lo's table: the thirteen piles, and between them the card.

import { classes, h } from "../../../web/page/dom.js";
import { button } from "../../../web/page/parts.js";
import { cardBack, cardFace, rankName, rankSign } from "../../../web/page/props.js";
import { listed, nameAt, say } from "../../../web/page/say.js";

/** What only this page knows. A reload forgets it. */
export const memory = {
  /** The last result, which stays in sight during the next turn. @type {CardsView["reveal"]} */
  reveal: null,
  /** Null leaves it to the table's setting. @type {boolean | null} */
  coach: null,
  /** The symbol of the first dealer that the host chose. @type {number | null} */
  dealer: null,
};

/** @param {App<CardsView>} app */
export function horseshoe(app) {
  const { view } = app;
  const left = view.turn.left.reduce((a, b) => a + b);
  const last = view.reveal ?? memory.reveal;
  const status = view.countdown
    ? say("cards.countdown", { count: view.countdown })
    : say("cards.left", { count: left });
  return h(
    "div.felt.horseshoe",
    { role: "group", "aria-label": say("cards.piles") },
    view.turn.left.map((_, at) => pile(app, at + 1)),
    h(
      "div.middle",
      null,
      card(app, left),
      h(
        "p.result",
        { class: classes({ old: !view.reveal }), "aria-live": "polite" },
        last && resultText(view, last, !view.reveal || Boolean(view.me?.card)),
      ),
      h("small", null, status),
    ),
  );
}

/** @param {CardsView} view */
export function mayCall({ me, turn }) {
  return Boolean(me && me.place !== turn.dealer && me.place !== turn.guesser && !turn.told);
}

/** What a tap on a pile means for this phone. @param {CardsView} view */
function tapMeans(view) {
  const { me, turn } = view;
  if (turn.offering) return null;
  if (me?.place === turn.guesser && turn.awaitsGuess) return "guess";
  if (me?.place === turn.dealer && turn.guesses.length > 1) return "show";
  return mayCall(view) ? "call" : null;
}

/** @param {App<CardsView>} app @param {number} rank */
function pile(app, rank) {
  const { view } = app;
  const { turn } = view;
  const count = turn.left[rank - 1] ?? 0;
  const possible = turn.possible.includes(rank);
  const means = possible && tapMeans(view);
  const coached = means === "guess" && (memory.coach ?? view.cardRules.coach) && turn.advice;
  const chance = coached ? (coached.chances[rank - 1] ?? 0) : 0;
  const best = coached && coached.best === rank;
  const guessed = turn.guesses.includes(rank);
  const called = view.me?.call === rank;
  const plain = say(count ? "cards.pile" : "cards.pile.closed", { rank: rankName(rank), count });
  const label = coached
    ? say(best ? "cards.pile.best" : "cards.pile.coach", { pile: plain, chance })
    : plain;
  let mark = guessed ? say("cards.guessed.mark") : called ? say("cards.called.mark") : "";
  if (coached) mark = `${best ? "★" : ""}${say("percent", { number: chance })}`;
  const dots = Array.from({ length: count }, () => h("i"));
  return button(
    `.pile.rank-${rank}.${rank < 6 ? "low" : rank > 8 ? "high" : "top"}`,
    [h("b", null, rankSign(rank)), h("span.dots", null, dots), mark && h("em", null, mark)],
    means && !app.busy && (() => app.send({ do: means, rank })),
    {
      class: classes({
        closed: !count,
        out: count && !possible,
        offered: means && means !== "call",
        marked: best || guessed || called,
      }),
      "aria-label": label,
      "aria-pressed": means === "call" ? called : null,
    },
  );
}

/** The hidden card is in the document only while it is held.
 * @param {App<CardsView>} app @param {number} left */
function card(app, left) {
  const { me, reveal } = app.view;
  if (!me?.card) {
    return reveal
      ? h("div.turned", { key: left }, cardFace(reveal.card))
      : h("div", { role: "img", "aria-label": say("cards.hidden") }, cardBack("?"));
  }
  const show = () => app.set({ peeking: true });
  const hide = () => app.set({ peeking: false });
  const isPress = (/** @type {KeyboardEvent} */ event) =>
    event.key === " " || event.key === "Enter";
  return h(
    "button.peek",
    {
      type: "button",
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
    app.local.peeking ? cardFace(me.card) : cardBack(say("cards.hold")),
  );
}

/** @param {View} view @param {NonNullable<CardsView["reveal"]>} reveal
 * @param {boolean} nameTheCard For when it is not on show. */
export function resultText(view, reveal, nameTheCard) {
  const [sips, points] = reveal.owed;
  const each = { sips: say("sips", { count: sips }), points: say("points", { count: points }) };
  const owed = sips && points ? say("both", each) : sips ? each.sips : each.points;
  const guesser = { name: nameAt(view, reveal.guesser), rank: rankName(reveal.guess) };
  const callers = reveal.calledBy.map((place) => nameAt(view, place));
  return [
    nameTheCard && say("cards.was", { rank: rankName(reveal.card[0]) }),
    say(reveal.guess === reveal.card[0] ? "cards.hit" : "cards.miss", guesser),
    say(sips ? "cards.drinks" : "cards.takes", { name: nameAt(view, reveal.loser), owed }),
    reveal.deckTo !== null && say("cards.nowDeals", { name: nameAt(view, reveal.deckTo) }),
    callers.length > 0 && say("cards.calledBy", { names: listed(callers) }),
  ]
    .filter(Boolean)
    .join(" ");
}
