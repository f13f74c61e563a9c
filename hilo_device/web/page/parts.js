// Pieces that several screens share.

import { h } from "./dom.js";
import { lookUp, say } from "./say.js";

// In the order of the table's symbols, on a 24 by 24 grid.
const SYMBOLS = [
  "M12 21C5 16 2 12.5 2 8.5a5.2 5.2 0 0 1 10-2 5.2 5.2 0 0 1 10 2c0 4-3 7.5-10 12.5z",
  "M1 12c3-5 7-6.5 10-6.5 3 0 5.5 2 7 4.5l5-4v12l-5-4c-1.5 2.5-4 4.5-7 4.5-3 0-7-1.5-10-6.5z",
  "M12 0l2.3 6.5 6.2-3-3 6.2L24 12l-6.5 2.3 3 6.2-6.2-3L12 24l-2.3-6.5-6.2 3 3-6.2L0 12l6.5-2.3-3-6.2 6.2 3z",
  "M2 6l5.5 5L12 3l4.5 8L22 6l-2 14H4z",
  "M12 1l6.5 9H16l5 8h-7v5h-4v-5H3l5-8H5.5z",
  "M15 1L4 14h6l-2 9L20 9h-6.5z",
  "M6.5 3h11L23 9.5 12 22 1 9.5z",
  "M14 2a10 10 0 1 0 8 14A9 9 0 0 1 14 2z",
];

/** @param {number} number */
export function symbol(number) {
  return h(
    "svg.symbol",
    { class: `seat-${number}`, viewBox: "0 0 24 24", "aria-hidden": true },
    h("path", { d: SYMBOLS[number] }),
  );
}

/** @param {Person} who */
export function person(who) {
  return h("span.person", null, symbol(who.symbol), h("bdi", null, who.name));
}

/**
 * One that cannot be pressed keeps the focus, and its label, so that nobody loses their place.
 * @param {string} kind Classes, with their dots.
 * @param {Child} label
 * @param {(() => void) | false | null | undefined} act
 * @param {Record<string, unknown>} [props]
 */
export function button(kind, label, act, props) {
  return h(
    `button${kind}`,
    { type: "button", "aria-disabled": act ? null : true, onclick: act || null, ...props },
    label,
  );
}

/** A button that makes a move. It waits for the last one to be answered, and stays down meanwhile.
 * @param {App} app @param {string} kind @param {Child} label
 * @param {Move | false | undefined} move @param {Record<string, unknown>} [props] */
export function moveButton(app, kind, label, move, props) {
  const act = move && !app.busy && (() => app.send(move));
  const means = move ? JSON.stringify(move) : null;
  const sent = app.pending.some((each) => JSON.stringify(each) === means);
  const state = sent ? ".sent" : move ? "" : ".unused";
  return button(kind + state, label, act, { "data-means": means, ...props });
}

/** For a move that cannot be taken back: it takes two taps.
 * @param {App} app @param {string} kind @param {string} label @param {Move} move */
export function carefulButton(app, kind, label, move) {
  return app.local.confirming === label
    ? moveButton(app, `${kind}.warning`, say("sure"), move)
    : button(kind, label, () => app.set({ confirming: label }));
}

/** A menu item that is on or off.
 * @param {string} label @param {boolean} on @param {(() => void) | false} toggle */
export function switchButton(label, on, toggle) {
  const state = h("span.state", { "aria-hidden": true }, say(on ? "menu.on" : "menu.off"));
  const props = { role: "switch", "aria-checked": on, "data-means": label };
  return button("", [label, state], toggle, props);
}

/** Asks for the guest's name, and says so if it is left blank.
 * @param {App} app @param {string} label @param {(name: string) => void} use */
export function nameForm(app, label, use) {
  const { name, nameMissing } = app.local;
  /** @param {Event & {target: HTMLFormElement}} event */
  const onsubmit = (event) => {
    event.preventDefault();
    if (!name.trim()) {
      app.set({ nameMissing: true });
      event.target.querySelector("input")?.focus();
    } else if (!app.busy) use(name.trim());
  };
  const input = h("input", {
    name: "name",
    value: name,
    maxlength: 80,
    autocomplete: "nickname",
    autocapitalize: "words",
    enterkeyhint: "go",
    "aria-invalid": nameMissing || null,
    oninput: (/** @type {{target: HTMLInputElement}} */ event) =>
      app.set({ name: event.target.value, nameMissing: false }),
  });
  return h(
    "form.name-form",
    { onsubmit },
    h("label.field", null, say("join.name"), input),
    h("p", { role: "alert" }, nameMissing && say("join.blank")),
    h("button.primary", { "aria-disabled": app.busy || null }, label),
  );
}

/** @param {string[]} headings @param {Child[][]} rows */
export function table(headings, rows) {
  const cells = (/** @type {Child[]} */ [first, ...rest]) => [
    h("th", { scope: "row" }, first),
    rest.map((cell) => h("td", null, cell)),
  ];
  const head = headings.map((heading) => h("th", { scope: "col" }, heading));
  const body = rows.map((row) => h("tr", null, cells(row)));
  return h("table", null, h("thead", null, h("tr", null, head)), h("tbody", null, body));
}

/** @param {View} view */
export function isHost(view) {
  return view.me !== null && view.me.place === view.host;
}

/** @param {string} game */
export function gameName(game) {
  return lookUp(`game.${game}`);
}

/**
 * @template T
 * @param {string} label @param {[T, string][]} choices @param {T} chosen @param {(value: T) => void} choose
 */
export function select(label, choices, chosen, choose) {
  const onchange = (/** @type {{target: HTMLSelectElement}} */ event) => {
    const choice = choices[event.target.selectedIndex];
    if (choice) choose(choice[0]);
  };
  const value = `${choices.findIndex(([each]) => each === chosen)}`;
  const options = choices.map(([, text], at) => h("option", { value: `${at}` }, text));
  return h(
    "label",
    { key: label },
    h("span", null, label),
    h("select", { value, onchange }, options),
  );
}
