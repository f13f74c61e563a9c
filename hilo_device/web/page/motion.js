// Things that move. Only transforms and opacity change, so that a slow phone keeps up.

import { h, patch } from "./dom.js";

const PIECES = 24;

export function reducedMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** Sends a picture, such as a chip, from one element to another. It does nothing if one is missing.
 * @param {Child} picture @param {string} from A selector. @param {string} to @param {number} [delay] */
export function fly(picture, from, to, delay = 0) {
  const places = [from, to].map((each) => document.querySelector(each)?.getBoundingClientRect());
  if (reducedMotion() || places.includes(undefined)) return;
  const transform = places.map(
    (box) =>
      `translate(${box && box.left + box.width / 2}px, ${box && box.top + box.height / 2}px) translate(-50%, -50%)`,
  );
  const flier = document.body.appendChild(document.createElement("div"));
  flier.className = "flier";
  flier.setAttribute("aria-hidden", "true");
  patch(flier, picture);
  const timing = { duration: 320, delay, easing: "ease-out" };
  flier.animate({ transform, opacity: [1, 1] }, timing).onfinish = () => flier.remove();
}

/** One burst in the seats' colours. */
export function confetti() {
  const pieces = Array.from({ length: PIECES }, (_, at) => {
    const style = { "--turn": `${(at * 137.5) % 360}deg`, "--far": `${25 + ((at * 17) % 40)}vmax` };
    return h(`i.seat-${at % 8}`, { style });
  });
  return h("div.confetti", { "aria-hidden": true }, pieces);
}
