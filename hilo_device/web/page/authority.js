// What only the host may do, and a guest's wait for a seat.

import { h } from "./dom.js";
import { carefulButton, isHost, moveButton } from "./parts.js";
import { nameAt, say } from "./say.js";

/** @param {App} app @param {NonNullable<View["request"]>} request @returns {Child} */
function waiting(app, { place }) {
  const text =
    place === null ? say("join.waiting") : say("seat.asked", { name: nameAt(app.view, place) });
  return h("p.banner", null, text, moveButton(app, "", say("seat.withdraw"), { do: "withdraw" }));
}

/** @param {App} app @param {View["asking"][number]} asked @returns {Child} */
function question(app, { id, place, byHost }) {
  const name = nameAt(app.view, place);
  const answer = (/** @type {boolean} */ yes) =>
    moveButton(app, "", say(yes ? "seat.yes" : "seat.no"), { do: "give-seat", request: id, yes });
  return h(
    "p.banner",
    { key: id },
    say(byHost ? "seat.give" : "seat.atTheTable", { name }),
    byHost && answer(true),
    answer(false),
  );
}

/** @param {App} app @returns {Child} */
function newGroup(app) {
  return carefulButton(app, ".quiet", say("join.newGroup"), { do: "new-group" });
}

/** @type {Feature} */
export default {
  viewChanged({ view, local }, before) {
    if (view.request) Object.assign(local, { watching: true, name: view.request.name ?? "" });
    else if (before?.request && !view.me) local.watching = false;
  },

  notice(app) {
    const { request, asking } = app.view;
    if (request) return waiting(app, request);
    return isHost(app.view) && asking[0] && question(app, asking[0]);
  },

  menu: (app) =>
    isHost(app.view) &&
    (app.view.game ? carefulButton(app, "", say("host.end"), { do: "end" }) : newGroup(app)),

  lobby: (app) => isHost(app.view) && newGroup(app),
};
