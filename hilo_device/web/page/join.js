// Before a seat: the code, and a name.

import { h } from "./dom.js";
import { emblem } from "./lobby.js";
import { button, carefulButton, moveButton, person } from "./parts.js";
import { chooseLanguage, lookUp, say, shortName } from "./say.js";

const MOST_SEATS = 8;

/** @param {import("./connection.js").Status} status @param {boolean} isBoard @returns {Scene} */
export function outside(status, isBoard) {
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  const open = (event) => {
    event.preventDefault();
    const code = String(new FormData(event.target).get("code")).trim().toUpperCase();
    location.assign(`${isBoard ? "/board" : ""}/${code}`);
  };
  const input = h("input.code", {
    name: "code",
    required: "",
    pattern: "\\s*[A-Za-z0-9]{5}\\s*",
    autocapitalize: "characters",
    autocomplete: "off",
    spellcheck: false,
  });
  return {
    headline: lookUp(`status.${status}`),
    detail: lookUp(`status.${status}.help`),
    body:
      status === "code" &&
      h(
        "form.stack",
        { onsubmit: open },
        h("label.field", null, say("code.label"), input),
        h("button.primary", null, say("code.open")),
        !isBoard && chooseLanguage(),
      ),
  };
}

/** @param {App} app @returns {Scene} */
export function join(app) {
  const { view, local } = app;
  const seated = view.seats.filter((seat) => !seat.away);
  const free = seated.filter((seat) => !seat.bot && !seat.phone);
  const name = local.name.trim() || null;
  const noSeats = view.game !== null && !seated.length;
  /** @param {Event} event */
  const sit = (event) => {
    event.preventDefault();
    if (!app.busy) app.send({ do: "sit", name });
  };
  const input = h("input", {
    name: "name",
    value: local.name,
    maxlength: 80,
    autocomplete: "nickname",
    autocapitalize: "words",
    enterkeyhint: "go",
    oninput: (/** @type {{target: HTMLInputElement}} */ event) =>
      app.set({ name: event.target.value }),
  });
  const takeOver = free.map((seat) =>
    moveButton(
      app,
      "",
      person(seat),
      { do: "sit", name, seat: seat.symbol },
      { "aria-label": say("join.takeOver.seat", { name: shortName(seat.name) }) },
    ),
  );
  const full = seated.length >= MOST_SEATS;
  return {
    headline: say("join.title"),
    detail: noSeats
      ? lookUp(`${view.game}.noSeats`, {}, say("noPage"))
      : full
        ? say("join.full")
        : "",
    body: h(
      "div.stack",
      null,
      emblem(),
      !noSeats &&
        h(
          "form.stack",
          { onsubmit: sit },
          h("label.field", null, say("join.name"), input),
          h(
            "button.primary",
            { "aria-disabled": app.busy || null },
            say(view.inDoubt ? "join.withThem" : "join.sit"),
          ),
        ),
      view.inDoubt &&
        h(
          "div.stack",
          null,
          carefulButton(app, "", say("join.newGroup"), { do: "sit", name, newGroup: true }),
          h("p.hint", null, say("join.newGroup.help")),
        ),
      free.length > 0 &&
        h(
          "section.stack",
          null,
          h("h2", null, say("join.takeOver")),
          h("div.pair", null, takeOver),
        ),
      button(".quiet", say("join.watch"), () => app.set({ watching: true })),
      chooseLanguage(),
    ),
  };
}
