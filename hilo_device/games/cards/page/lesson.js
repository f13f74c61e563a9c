// How Hi-Lo is played: a turn in pictures for the lobby, and the rules in words.

import { h } from "../../../web/page/dom.js";
import { cardBack, cardFace, rankSign } from "../../../web/page/props.js";
import { lookUp, say } from "../../../web/page/say.js";
import { gap } from "./result.js";

export function lesson() {
  const picture = (/** @type {Child[]} */ ...parts) => h("span.cards-picture", null, parts);
  const said = (/** @type {number} */ rank, end = "?") => h("b.said", null, rankSign(rank) + end);
  const higher = h("b.stamp", null, say("cards.said.higher"));
  return [
    { picture: picture(cardBack(""), said(7)), caption: say("cards.lesson.guess") },
    { picture: picture(cardBack(""), higher), caption: say("cards.lesson.answer") },
    { picture: picture(cardFace([9, 1]), said(9, "!")), caption: say("cards.lesson.hit") },
    { picture: picture(gap(6, 9, [6, 7, 8, 9])), caption: say("cards.lesson.miss") },
  ];
}

/** @param {CardsView} [view] With none, the rules as published. @returns {Child} */
export function howToPlay(view) {
  const rules = view?.cardRules;
  const pays = rules?.dealerPays;
  const drinking = view?.allOnPoints ? [] : [say("rules.cards.sip")];
  return [
    say("rules.cards.turn"),
    pays
      ? say("rules.cards.fixedHit", { first: pays[0], second: pays[1] })
      : say("rules.cards.hit"),
    say("rules.cards.miss"),
    lookUp(`rules.cards.passes.${rules?.passesTo ?? "guesser"}`, { count: rules?.misses ?? 2 }),
    say("rules.cards.look"),
    say("rules.cards.end"),
    say("rules.cards.call"),
    ...drinking,
  ].map((text) => h("p", null, text));
}
