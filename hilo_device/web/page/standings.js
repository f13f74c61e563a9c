// The standings, each regular's card, initials for a record, and the name that this phone last had.

import { classes, h } from "./dom.js";
import { button, moveButton, person } from "./parts.js";
import { listed, lookUp, say, shortName } from "./say.js";
import { recall, remember } from "./stored.js";

let initials = "";
let cardOf = ""; // the name whose card is open

/** @type {Feature} */
export default {
  viewChanged({ view, local }, before) {
    const seat = view.me && view.seats[view.me.place];
    if (seat) {
      const name = seat.unnamed ? "" : seat.name;
      if (name !== recall("name", "")) remember("name", name);
    } else if (!before && !local.name) {
      local.name = String(recall("name", ""));
    }
  },
  ending(app) {
    const { standings } = app.view;
    if (!standings) return null;
    const changed = standings.lists.filter(([key]) => standings.changed.includes(key));
    return [
      askInitials(app, standings),
      changed.map(([key, lines]) => list(app, key, lines, true)),
    ];
  },
  lobby: (app) => !app.isBoard && opener(app),
  menu: opener,
  sheets: { standings: everyList, regular: card },
};

/** @param {App} app */
function opener(app) {
  const open = () => app.set({ sheet: "standings" });
  return Boolean(app.view.standings?.lists.length) && button("", say("standings.title"), open);
}

/** @param {App} app @returns {Scene} */
function everyList(app) {
  const lists = app.view.standings?.lists.map(([key, lines]) => list(app, key, lines, false));
  return {
    headline: say("standings.title"),
    detail: say("standings.help"),
    body: h("div.stack", null, lists),
  };
}

/** @param {App} app @param {string} key @param {StandingsLine[]} lines @param {boolean} withGains */
function list(app, key, lines, withGains) {
  const { view } = app;
  const mine = view.me && view.seats[view.me.place]?.name;
  const shown = lines.filter((line) => !withGains || line.gain !== null || line.place === 1);
  const rows = shown.map((line) => {
    const { symbol } = line;
    const name = symbol === null ? h("bdi", null, line.name) : person({ ...line, symbol });
    const hasCard = !app.isBoard && view.standings?.cards.some((each) => each.name === line.name);
    const open = () => {
      cardOf = line.name;
      app.set({ sheet: "regular" });
    };
    return h(
      "li",
      { class: classes({ winner: line.place === 1, me: line.name === mine }) },
      h("span.place", null, line.place),
      hasCard ? button(".regular", name, open) : h("span.regular", null, name),
      withGains && Boolean(line.gain) && h("small", null, `+${line.gain}`),
      h("b", null, say("standings.points", { count: line.points })),
    );
  });
  const names = listed(lines.filter((l) => l.place === 1).map((line) => shortName(line.name)));
  return h(
    "section.stack.standings",
    { key },
    h("h2", null, lookUp(`standings.${key}`)),
    h("p.hint", null, say(key === "ladder" ? "standings.recent" : "standings.lead", { names })),
    h("ol.rows.ranking", null, rows),
  );
}

/** @param {App} app @returns {Scene} */
function card(app) {
  const regular = app.view.standings?.cards.find((each) => each.name === cardOf);
  if (!regular) return everyList(app); // the owner has removed the name
  const rows = [
    [say("regular.nights"), regular.nights],
    [say("regular.wins"), `${regular.wins}/${regular.games}`],
    [say("regular.titles"), regular.titles],
    ...regular.bests.map(([feat, best]) => [lookUp(`feat.${feat}`), described(feat, best)]),
  ].map(([label, value]) => h("li", null, h("span.regular", null, label), h("b", null, value)));
  return { headline: regular.name, body: h("ul.rows.standings", null, rows) };
}

/** @param {App} app @param {Standings} standings */
function askInitials(app, { unsigned }) {
  const me = app.view.me && app.view.seats[app.view.me.place];
  const record = unsigned.find(([holder]) => holder === me?.symbol);
  if (!record) return null;
  /** @param {Event} event */
  const sign = (event) => {
    event.preventDefault();
    if (!app.busy) app.send({ do: "sign", initials });
  };
  const input = h("input.code", {
    name: "initials",
    value: initials,
    required: "",
    maxlength: 3,
    autocapitalize: "characters",
    autocomplete: "off",
    oninput: (/** @type {{target: HTMLInputElement}} */ event) => (initials = event.target.value),
  });
  return h(
    "form.stack.initials",
    { onsubmit: sign },
    h("h2", null, described(record[1], record[2])),
    h("label.field", null, say("initials.ask"), input),
    h(
      "div.pair",
      null,
      moveButton(app, "", say("initials.skip"), { do: "sign", initials: null }),
      h("button.primary", null, say("initials.sign")),
    ),
  );
}

/** @param {string} feat @param {number} score */
function described(feat, score) {
  return lookUp(`feat.${feat}.what`, { count: score, score });
}
