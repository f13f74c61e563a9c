// What a card came to, told to each player from their own side, and how the game ended.

import { classes, h } from "../../../web/page/dom.js";
import { cardBack, cardFace, rankName, rankSign, turningCard } from "../../../web/page/props.js";
import { listed, nameAt, say } from "../../../web/page/say.js";

const TURNING = 450; // milliseconds, as on the TV
const RANKS = Array.from({ length: 13 }, (_, at) => at + 1);

/** @param {CardsView} view @param {CardsView} before @returns {Reveal | null} */
export function reveal(view, before) {
  if (!view.turn) return null; // the game was closed
  if (view.conceded?.owed) return gaveUp(view, before, view.conceded.dealer, view.conceded.owed);
  const result = view.reveal;
  if (!result || view.turn.toPlay >= before.turn.toPlay) return null;
  const { deckTo } = result;
  const deck =
    deckTo === view.me?.place
      ? say("cards.youTakeDeck")
      : deckTo !== null && say("cards.nowDeals", { name: nameAt(view, deckTo) });
  const callers = result.calledBy.filter((place) => place !== view.me?.place);
  const names = listed(callers.map((place) => nameAt(view, place)));
  return {
    stage: turningCard(result.card),
    lands: TURNING,
    cue: "flip",
    ...verdict(view, result),
    more: [
      result.guess !== result.card[0] && gap(result.guess, result.card[0]),
      deck && view.game && h("p.deck-news", null, cardBack(""), deck),
      reachedCap(view, before, result.loser),
      names && h("p", null, say("cards.calledBy", { names })),
    ],
    standing: standing(view),
  };
}

/** @param {CardsView} view @param {Result} result
 * @returns {Pick<Reveal, "tone" | "headline" | "why" | "figure">} */
function verdict(view, result) {
  const me = view.me?.place;
  const hit = result.guess === result.card[0];
  const name = nameAt(view, result.guesser);
  const rank = rankName(result.guess);
  const theirs = say(hit ? "cards.hit" : "cards.misses.name", { name });
  const owes = whoOwes(view, result.loser, result.owed);
  const call = result.calls.find(([place]) => place === me)?.[1];
  if (me === result.loser) {
    const count = Math.abs(result.guess - result.card[0]);
    const cost = view.cardRules.dealerPays ? "cards.why.fixed" : "cards.why.hit";
    return {
      tone: "lose",
      headline: hit ? theirs : say("cards.missedBy", { count }),
      why: hit ? say(cost) : say("cards.why.miss", { rank }),
      figure: owedText(view, me, result.owed),
    };
  }
  if (me === result.guesser) {
    const headline = say(result.first ? "cards.youHit.first" : "cards.youHit");
    return { tone: "win", headline, why: owes };
  }
  if (me === result.dealer && result.deckTo !== null) {
    return { tone: "win", headline: say("cards.youPassDeck"), why: `${theirs} ${owes}` };
  }
  if (call === result.card[0]) {
    const count = view.counts[me ?? 0]?.[2] ?? 1;
    const figure = say("feat.calls.what", { count });
    return { tone: "win", headline: say("cards.youCalledIt"), why: `${theirs} ${owes}`, figure };
  }
  if (call) {
    const why = `${owes} ${say("cards.wrongCall", { rank: rankName(call) })}`;
    return { tone: "even", headline: theirs, why };
  }
  return { tone: "watch", headline: theirs, why: owes };
}

/** The dealer shows all that is left. @param {CardsView} view @param {CardsView} before
 * @param {number} dealer @param {Owed} owed @returns {Reveal} */
function gaveUp(view, before, dealer, owed) {
  const cards = before.turn.left.flatMap((count, at) =>
    Array.from({ length: count }, (_, suit) => /** @type {Card} */ ([at + 1, suit])),
  );
  const mine = view.me?.place === dealer;
  return {
    stage: h("span.shown-cards", null, cards.map(turningCard)),
    lands: TURNING,
    cue: "flip",
    tone: mine ? "lose" : "watch",
    headline: say("cards.gaveUp", { name: nameAt(view, dealer) }),
    why: mine ? say("cards.why.gaveUp") : whoOwes(view, dealer, owed),
    figure: mine ? owedText(view, dealer, owed) : undefined,
    more: reachedCap(view, before, dealer),
    standing: standing(view),
  };
}

/** The ranks in a row, with the way from the guess to the card marked.
 * @param {number} guess @param {number} card @param {number[]} [ranks] */
export function gap(guess, card, ranks = RANKS) {
  const steps = ranks.map((rank) => {
    const between = (rank - guess) * (rank - card) < 0;
    const look = classes({ guess: rank === guess, truth: rank === card, between });
    return h("i", { class: look }, rankSign(rank));
  });
  return h("span.gap", { "aria-hidden": true }, steps);
}

/** @param {CardsView} view @param {CardsView} before @param {number} place */
function reachedCap(view, before, place) {
  const reached = view.counts[place]?.[3] === 1 && !before.counts[place]?.[3];
  return reached && h("p", null, say("totals.capped", { name: nameAt(view, place) }));
}

/** @param {CardsView} view */
function standing(view) {
  if (!view.me) return undefined;
  const { place } = view.me;
  const total = (/** @type {number} */ each) => countOf(view, each).reduce((a, b) => a + b);
  const owed = owedText(view, place, countOf(view, place));
  if (!view.contenders.includes(place)) return say("cards.standing.out", { owed });
  const ahead = view.contenders.filter((each) => total(each) < total(place)).length;
  const fields = { place: ahead + 1, of: view.contenders.length, owed };
  const all = view.seats.every((seat, each) => seat.away || view.contenders.includes(each));
  if (all) return say("cards.standing", fields);
  return fields.of > 1 ? say("cards.standing.few", fields) : say("cards.standing.alone", { owed });
}

/** @param {CardsView} view @param {number} place @returns {Owed} */
function countOf(view, place) {
  const [sips = 0, points = 0] = view.counts[place] ?? [];
  return [sips, points];
}

/** Such as "4 sips" or "2 sips and 3 points". @param {View} view @param {number} place
 * @param {Owed} owed */
function owedText(view, place, [sips, points]) {
  const each = { sips: say("sips", { count: sips }), points: say("points", { count: points }) };
  if (sips && points) return say("both", each);
  const seat = view.seats[place];
  const onPoints = view.allOnPoints || seat?.points || seat?.bot;
  return sips || !(points || onPoints) ? each.sips : each.points;
}

/** @param {View} view @param {number} place @param {Owed} owed */
function whoOwes(view, place, owed) {
  const fields = { name: nameAt(view, place), owed: owedText(view, place, owed) };
  return say(owed[0] ? "cards.drinks" : "cards.takes", fields);
}

/** The last card and its cost, in one small line. @param {View} view @param {Result} result */
export function lastCard(view, result) {
  const was = say("cards.was", { rank: rankName(result.card[0]) });
  const text = `${was} ${whoOwes(view, result.loser, result.owed)}`;
  return h("div.last", null, cardFace(result.card), h("p", null, text));
}

/** @param {View & Partial<Omit<CardsView, "game">>} view */
export function howItEnded(view) {
  const { conceded, counts = [] } = view;
  if (!view.ending?.finished) return undefined;
  const name = { name: nameAt(view, conceded?.dealer ?? 0) };
  const capped = view.seats.flatMap((_, place) =>
    counts[place]?.[3] ? say("totals.capped", { name: nameAt(view, place) }) : [],
  );
  let how = view.turn ? [say("cards.ended.last")] : [];
  if (conceded?.owed) {
    how = [say("cards.ended.gaveUp", name), whoOwes(view, conceded.dealer, conceded.owed)];
  } else if (conceded) {
    how = [say("cards.ended.mercy", name)];
  }
  return [...how, ...capped].join(" ");
}

/** @param {number} _total @param {Person} who @param {View} view @param {number[]} byUnit */
export function score(_total, who, view, [sips = 0, points = 0]) {
  const place = view.seats.findIndex((seat) => seat.symbol === who.symbol);
  return owedText(view, place, [sips, points]);
}
