// Playing cards, dice and chips, for any game to use.

import { h } from "./dom.js";
import { symbol } from "./parts.js";
import { lookUp, say } from "./say.js";

// Spade, heart, club, diamond. They are paths, because a phone may show their characters as emoji.
const SUITS = [
  "M12 1C8 6 3 9 3 13.5c0 4 5 5.5 8 2.5L9 23h6l-2-7c3 3 8 1.5 8-2.5C21 9 16 6 12 1z",
  "M12 22C5 16 2 12.5 2 8.5a5.2 5.2 0 0 1 10-2 5.2 5.2 0 0 1 10 2c0 4-3 7.5-10 13.5z",
  "M8.5 10a5 5 0 1 1 7 0 4.8 4.8 0 1 1-2.5 6l2 7H9l2-7a4.8 4.8 0 1 1-2.5-6z",
  "M12 1l9 11-9 11-9-11z",
];

/** @param {number} rank */
export function rankName(rank) {
  return lookUp(`rank.${rank}`);
}

/** @param {number} rank */
export function rankSign(rank) {
  return lookUp(`sign.${rank}`, {}, `${rank}`);
}

/** @param {Card} card */
export function cardFace([rank, suit]) {
  return h(
    "span.card.face",
    { class: suit % 2 ? "red" : null, role: "img", "aria-label": rankName(rank) },
    h("b", null, rankSign(rank)),
    h("svg", { viewBox: "0 0 24 24" }, h("path", { d: SUITS[suit] })),
  );
}

/** With no text, its seal has the arrows for higher and lower. @param {string} text */
export function cardBack(text) {
  const arrows = h(
    "svg.seal",
    { viewBox: "0 0 24 24", "aria-hidden": true },
    h("path", { d: "M12 4l5.5 7h-11z" }),
    h("path", { d: "M12 20l5.5-7h-11z" }),
  );
  return h("span.card.back", null, text ? h("span", null, text) : arrows);
}

/** A card that turns face up, as fast as the TV's. @param {Card} card */
export function turningCard(card) {
  return h("span.turning", null, cardBack(""), cardFace(card));
}

// For each face, its pips' places on a grid of three by three.
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number} face @param {boolean} red */
export function die(face, red) {
  const pips = (PIPS[face - 1] ?? []).map((at) =>
    h("circle", { cx: 6 + 6 * (at % 3), cy: 6 + 6 * Math.floor(at / 3), r: 2.2 }),
  );
  // The red die is rounder too, for those who cannot tell its colour.
  const body = h("rect", { width: 24, height: 24, rx: red ? 8 : 3 });
  return h("svg.die", { class: red ? "red" : null, viewBox: "0 0 24 24" }, body, pips);
}

/** Three dice, lowest first. They tumble again whenever `key` changes.
 * @param {Faces} faces @param {number} key */
export function thrown([first, second, red], key) {
  const dice = [
    { face: first, red: false },
    { face: second, red: false },
    { face: red, red: true },
  ].sort((a, b) => a.face - b.face);
  return h(
    "span.thrown",
    { key, role: "img", "aria-label": say("faces", { first, second, red }) },
    dice.map((each) => die(each.face, each.red)),
  );
}

/** A round chip in a seat's colour, with its symbol or else this text.
 * @param {number} seatSymbol @param {string | number} [text] */
export function roundChip(seatSymbol, text) {
  return h(`span.round-chip.seat-${seatSymbol}`, null, text ?? symbol(seatSymbol));
}
