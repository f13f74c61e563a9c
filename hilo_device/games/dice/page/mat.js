// Hi-Lo-In's mat, with everyone's chips on it.

import { classes, h } from "../../../web/page/dom.js";
import { button } from "../../../web/page/parts.js";
import { chip } from "../../../web/page/props.js";
import { lookUp, nameAt, say } from "../../../web/page/say.js";

/** What only this page knows: how many chips a tap bets. A reload forgets it. */
export const memory = { chip: 5 };

/** A spot's name, or when it wins. @param {"spot" | "when"} what @param {string} id */
export function spotWords(what, id) {
  const face = /^red-(\d)$/.exec(id)?.[1];
  return face ? say(`${what}.red`, { face }) : lookUp(`${what}.${id}`);
}

/** This seat's stakes, with those that are still on their way to the table.
 * @param {App<DiceView>} app @returns {Stakes} */
export function myStakes({ view, pending }) {
  const row = view.me ? (view.bets[view.me.place] ?? []) : [];
  const placed = Object.fromEntries(view.mat.spots.map((spot, at) => [spot.id, row[at] ?? 0]));
  return Object.assign(placed, ...pending.map((move) => move.stakes));
}

/** @param {App<DiceView>} app */
export function myChips(app) {
  const place = app.view.me?.place ?? -1;
  const all = (app.view.purses[place]?.[0] ?? 0) + sum(app.view.bets[place] ?? []);
  return all - sum(Object.values(myStakes(app)));
}

/** @param {number[]} numbers */
export function sum(numbers) {
  return numbers.reduce((a, b) => a + b, 0);
}

/** @param {App<DiceView>} app */
export function mat(app) {
  const { spots } = app.view.mat;
  /** @param {string} kind @param {(spot: Spot) => boolean} holds */
  const block = (kind, holds) => {
    const held = spots.filter(holds).map((spot) => spotButton(app, spot));
    return held.length > 0 && h(`div.${kind}`, null, held);
  };
  return h(
    "div.felt.mat",
    { role: "group", "aria-label": say("dice.mat") },
    block("mains", (spot) => spot.main),
    block("sides", (spot) => !spot.main && spot.side === 0),
    block("sides", (spot) => !spot.main && spot.side === 1),
  );
}

/** @param {App<DiceView>} app @param {Spot} spot */
function spotButton(app, spot) {
  const { view } = app;
  const at = view.mat.spots.indexOf(spot);
  const mine = myStakes(app)[spot.id] ?? 0;
  const stakes = view.bets
    .map((row, place) => ({ place, count: place === view.me?.place ? mine : (row[at] ?? 0) }))
    .filter((stake) => stake.count);
  const won = view.round.showing && view.roll?.won.includes(at);
  const closed = isThird(app, spot);
  const [wins, staked] = spot.pays;
  const words = { spot: spotWords("spot", spot.id), when: spotWords("when", spot.id) };
  const label = [
    say("dice.spot", { ...words, wins, staked, chance: spot.chance }),
    ...stakes.map(({ place, count }) =>
      say("dice.spot.stake", { name: nameAt(view, place), count }),
    ),
    won ? say("dice.spot.won") : "",
    closed ? say("dice.twoOfThree") : "",
  ];
  const chips = stakes.map(({ place, count }) =>
    chip(view.seats[place]?.symbol ?? 0, count, place === view.me?.place),
  );
  const step = spot.stakes[1];
  const open = view.me && app.online && !view.round.locked;
  return button(
    `.spot.span-${spot.span}`,
    [
      h("b", null, words.spot),
      spot.main && h("small.when", null, words.when),
      h(
        "span.odds",
        null,
        h("span", null, `${wins}:${staked}`),
        h("small", null, say("percent", { number: spot.chance })),
      ),
      spot.main &&
        h(
          "small.steps",
          null,
          closed ? say("dice.closed") : step > 1 && say("dice.steps", { step }),
        ),
      h("span.chips", null, chips),
      won && h("em", null, say("dice.won.mark")),
    ],
    open && (() => addChip(app, spot)),
    { class: classes({ won, closed }), "aria-label": label.join(" ").trim() },
  );
}

/** This seat holds the other two main bets, and may not have all three.
 * @param {App<DiceView>} app @param {Spot} spot */
function isThird(app, spot) {
  const { spots, twoOfThree } = app.view.mat;
  const stakes = myStakes(app);
  const others = spots.filter((other) => other.main && other !== spot);
  return twoOfThree && spot.main && others.every((other) => stakes[other.id]);
}

/** Stakes go up in steps that leave nothing to round. @param {App<DiceView>} app @param {Spot} spot */
function addChip(app, spot) {
  const stakes = myStakes(app);
  const [least, step, most] = spot.stakes;
  const now = stakes[spot.id] ?? 0;
  const wanted = Math.max(
    least,
    (Math.floor(now / step) + Math.max(1, Math.round(memory.chip / step))) * step,
  );
  const total = Math.min(wanted, most, Math.floor((now + myChips(app)) / step) * step);
  if (!spot.main && !app.view.mat.spots.some((other) => other.main && stakes[other.id])) {
    app.set({ toast: say("dice.mainFirst") });
  } else if (isThird(app, spot)) {
    app.set({ toast: say("dice.twoOfThree") });
  } else if (total <= now || total < least) {
    app.set({ toast: now >= most ? say("dice.atLimit", { count: most }) : say("dice.tooFew") });
  } else {
    app.send({ do: "stakes", stakes: { [spot.id]: total } });
  }
}
