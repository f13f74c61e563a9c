// A first turn's one line of help, shown at the thing to tap until this guest has done it once.

import { h } from "./dom.js";
import { recall, remember } from "./stored.js";

/** @param {string} id @param {string} text @param {"up" | "down"} [points] */
export function tip(id, text, points = "down") {
  return !recall(`learned.${id}`, false) && h(`p.tip.${points}`, { role: "note" }, text);
}

/** @param {string} id */
export function learned(id) {
  remember(`learned.${id}`, true);
}
