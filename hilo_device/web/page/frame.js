// What goes round each scene: on a phone, and on the board.

import { classes, h } from "./dom.js";
import { FEATURES } from "./features.js";
import { button, moveButton, person, symbol } from "./parts.js";
import { distinctNames, lookUp, say } from "./say.js";

const QUIET_ZONE = 4;

/** @param {Scene} scene @param {App | null} app @param {import("./connection.js").Status} status */
export function frame(scene, app, status) {
  const offline = app && status !== "online";
  const why = status === "blocked" ? lookUp("status.blocked.help") : say("reconnecting");
  const invitation = app?.view.invitation;
  return [
    h(
      "header",
      { class: app?.view.me && `seat-${app.view.seats[app.view.me.place]?.symbol}` },
      app?.view.me ? whoAmI(app) : h("span.brand", null, say("title")),
      app && !app.isBoard && tools(app),
    ),
    h(
      "div.notices",
      { role: "status" },
      offline && h("p.banner", null, why),
      app && !offline && [banner(app), FEATURES.map((each) => each.notice?.(app))],
    ),
    h(
      "main",
      null,
      h(
        "div.prompt",
        { class: classes({ mine: scene.mine }), "aria-live": "polite", "aria-atomic": true },
        h("h1", null, scene.headline),
        h("p", null, scene.detail),
      ),
      h("div.body", null, scene.body),
      h(
        "aside",
        null,
        app && scene.seatNote && seatStrip(app, scene.seatNote),
        invitation && invite(invitation),
      ),
    ),
    h(
      "footer",
      null,
      h("div", { role: "alert" }, app?.local.toast && h("p.toast", null, app.local.toast)),
      h("div.actions", null, scene.actions),
    ),
    app && FEATURES.map((each) => each.overlay?.(app)),
  ];
}

/** @param {App} app */
function whoAmI({ view }) {
  const seat = view.me && view.seats[view.me.place];
  return seat && person(seat);
}

/** @param {App} app */
function tools(app) {
  const { view, local } = app;
  const stopWatching = () => app.set({ watching: false, sheet: null });
  return [
    !view.me && local.watching && !view.request && button("", say("join.sit"), stopWatching),
    FEATURES.map((each) => each.tool?.(app)),
    button(".tool", say("menu"), () => app.set({ sheet: local.sheet === "menu" ? null : "menu" }), {
      "aria-expanded": local.sheet === "menu",
    }),
  ];
}

/** @param {App} app */
function banner(app) {
  const { view } = app;
  const paused = view.me && view.game && view.inDoubt;
  return (
    paused && h("p.banner", null, say("paused"), moveButton(app, "", say("goOn"), { do: "go-on" }))
  );
}

/** @param {App} app @param {NonNullable<Scene["seatNote"]>} note */
function seatStrip(app, note) {
  const { seats, me } = app.view;
  const names = distinctNames(seats.map((seat) => seat.name));
  const tiles = seats.map((seat, place) => {
    if (seat.away) return null;
    const name = app.isBoard ? seat.name : (names[place] ?? "");
    const { score, role } = note(place);
    const tag = FEATURES.map((each) => each.seatTag?.(app, place)).find(Boolean);
    return h(
      `li.seat-${seat.symbol}`,
      { class: classes({ me: place === me?.place, active: role, tagged: tag }) },
      h(
        "bdi",
        { title: seat.name, class: classes({ long: name.length > 9 && !app.isBoard }) },
        name,
      ),
      symbol(seat.symbol),
      h("b", null, score),
      h("small", null, tag || role),
    );
  });
  return h("ul.seats", { "aria-label": say("seats") }, tiles);
}

/** @param {Invitation} invitation */
function invite({ address, code, page, hotspot, wifi }) {
  return h(
    "div.invitation",
    null,
    wifi && qrCode(hotspot, say("board.wifi"), say("board.network", wifi)),
    qrCode(page, say("board.scan"), `${address}/${code}`),
  );
}

/** @param {string[]} rows @param {string} title @param {string} text */
function qrCode(rows, title, text) {
  const size = rows.length + 2 * QUIET_ZONE;
  const squares = rows.flatMap((row, y) =>
    [...row].map((dark, x) => (dark === "1" ? `M${x + QUIET_ZONE} ${y + QUIET_ZONE}h1v1h-1z` : "")),
  );
  return h(
    "figure",
    null,
    h(
      "svg.qr",
      { viewBox: `0 0 ${size} ${size}`, "aria-hidden": true },
      h("path", { d: squares.join("") }),
    ),
    h("figcaption", null, h("b", null, title), h("small", null, text)),
  );
}
