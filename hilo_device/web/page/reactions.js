// Reactions: a few fixed faces, sent to the other phones and the TV. They have a layer of their
// own, so that one arriving redraws nothing and takes no tap.

import { h, patch } from "./dom.js";
import { button } from "./parts.js";
import { lookUp, say, shortName } from "./say.js";

const STAYS = 2500;
const REST = 2000; // between two from this phone; the server drops any that come faster

/** @typedef {{face: string, from: Person}} Reaction */

const layer = document.body.appendChild(document.createElement("div"));
layer.className = "reactions";
layer.setAttribute("role", "log");
/** @type {Map<number, number>} By seat symbol, the timer that ends its reaction. */
const timers = new Map();
let open = false;
let resting = false;

addEventListener("reaction", (event) => show(/** @type {CustomEvent} */ (event).detail));

/** @param {Reaction} reaction */
function show({ face, from }) {
  const end = () => layer.querySelector(`.seat-${from.symbol}`)?.remove();
  clearTimeout(timers.get(from.symbol));
  end();
  const figure = layer.appendChild(document.createElement("figure"));
  figure.className = `seat-${from.symbol}`;
  patch(figure, picture(face), h("figcaption", null, shortName(from.name)));
  timers.set(from.symbol, setTimeout(end, STAYS));
}

/** @param {string} face */
function picture(face, alt = lookUp(`reaction.${face}`)) {
  return h("img", { src: new URL(`reactions/${face}.svg`, import.meta.url), alt });
}

/** The tray stays through the rest, so that a double tap lands on nothing beneath it.
 * @param {App} app @param {Reaction} reaction */
function send(app, reaction) {
  dispatchEvent(new CustomEvent("react", { detail: reaction.face }));
  show(reaction);
  resting = true;
  app.redraw();
  setTimeout(() => {
    open = resting = false;
    app.redraw();
  }, REST);
}

/** @param {App} app */
function tool(app) {
  const { me, seats, reactions: faces } = app.view;
  const from = me && seats[me.place];
  if (!from || !faces[0]) return null;
  const toggle = () => {
    open = !open;
    app.redraw();
  };
  const choices = faces.map((face) =>
    button(".quiet", picture(face), app.online && !resting && (() => send(app, { face, from }))),
  );
  return h(
    "div.react",
    null,
    button(".quiet", picture(faces[0], say("react")), toggle, { "aria-expanded": open }),
    open && [h("div.outside", { onclick: toggle }), h("div.faces", null, choices)],
  );
}

/** @type {Feature} */
export default { tool };
