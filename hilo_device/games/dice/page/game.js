// Hi-Lo-In on a phone: the round, the roll, this seat's buttons, and the rules.

import { h } from "../../../web/page/dom.js";
import {
  button,
  carefulButton,
  isHost,
  moveButton,
  person,
  table,
} from "../../../web/page/parts.js";
import { die, thrown } from "../../../web/page/props.js";
import { listed, lookUp, nameAt, say, signed } from "../../../web/page/say.js";
import { mat, memory, myChips, myStakes, spotWords, sum } from "./mat.js";

const CHIPS = [1, 5, 10, 25];

/** @type {Game<DiceView>} */
export default {
  art: () => [die(2, false), die(4, true), die(5, false)],
  scene,
  rules: (view) => howToPlay(view?.mat),
  totals,
  menu,
  // Only the Casino Game has a choice of what happens to tied bets.
  setUp: (_, choices) => ({ hidden: choices["dice.form"] === "casino" ? [] : ["dice.ties"] }),
  takesBots: true,
  lastResult,
  score: signed,
  viewChanged,
  quickMoves: ["stakes"],
  backgroundMoves: ["stakes"],
};

/** @param {App<DiceView>} app @returns {Scene} */
function scene(app) {
  const { view } = app;
  const { round, roll } = view;
  return {
    ...(round.locked ? locked(app) : betting(app)),
    body: [tray(view), mat(app)],
    seatNote: (place) => {
      const net = round.showing ? (roll?.nets[place] ?? null) : null;
      const ready = !round.locked && !round.showing && !round.waitingFor.includes(place);
      const role = net !== null ? signed(net) : ready ? say("dice.role.ready") : "";
      return { score: `${view.purses[place]?.[0]}`, role };
    },
  };
}

/** The last roll stays in sight while the next bets go down. @param {DiceView} view */
function tray(view) {
  const { round, roll, mat } = view;
  const fields = { number: round.played + 1, rounds: mat.rounds ?? 0 };
  const faces = round.reading ?? (round.locked ? null : roll?.faces);
  return h(
    "div.tray",
    null,
    faces && thrown(faces, round.reading ? -1 : round.played),
    h("p", { "aria-live": "polite" }, faces && !round.reading && outcome(view)),
    h("small", null, say(mat.rounds ? "dice.roundOf" : "dice.round", fields)),
  );
}

/** @param {Pick<DiceView, "roll" | "mat"> & Pick<View, "me">} view */
function outcome({ roll, mat, me }) {
  const spot = mat.spots.find((each, at) => each.main && roll?.won.includes(at));
  const net = (me && roll?.nets[me.place]) ?? null;
  const chips = say("chips", { count: Math.abs(net ?? 0) });
  const mine =
    net === null
      ? ""
      : say(net > 0 ? "dice.youWin" : net ? "dice.youLose" : "dice.youEven", { chips });
  return [
    h("b", null, spot ? say("dice.wins", { spot: spotWords("spot", spot.id) }) : say("dice.tie")),
    " ",
    mine,
  ];
}

/** @param {App<DiceView>} app @returns {Omit<Scene, "body">} */
function locked(app) {
  const { round, me } = app.view;
  const label = say(round.realDice ? "dice.rollInstead" : "dice.roll");
  const mayRoll = me && !round.thrown;
  return {
    headline: say("dice.locked"),
    detail: round.reading ? say("dice.reading") : round.realDice ? say("dice.throw") : "",
    actions: mayRoll && moveButton(app, round.realDice ? "" : ".primary", label, { do: "roll" }),
  };
}

/** @param {App<DiceView>} app @returns {Omit<Scene, "body">} */
function betting(app) {
  const { view } = app;
  const { round, me } = view;
  const names = listed(round.waitingFor.map((place) => nameAt(view, place)));
  const waiting = names && say("dice.waitingFor", { names });
  const anyBets = view.bets.some((row) => sum(row));
  if (me && round.waitingFor.includes(me.place)) {
    const chips = say("chips", { count: myChips(app) });
    return {
      headline: say("dice.bet"),
      detail: say("dice.purse", { chips }),
      mine: true,
      actions: controls(app, me),
    };
  }
  const allIn = say(anyBets || !view.seats.length ? "dice.allIn" : "dice.noBets");
  return {
    headline: waiting ? say(me ? "dice.youAreReady" : "dice.bet") : allIn,
    detail: waiting,
    actions: me && [
      moveButton(app, "", say("dice.change"), { do: "ready", on: false }),
      !waiting && anyBets && moveButton(app, ".primary", say("dice.lock"), { do: "lock" }),
    ],
  };
}

/** @param {App<DiceView>} app @param {DiceMe} me */
function controls(app, me) {
  const stakes = myStakes(app);
  const riding = Object.fromEntries(
    Object.keys(stakes).map((spot) => [spot, me.riding[spot] ?? 0]),
  );
  const staked = sum(Object.values(stakes));
  const ready = { do: "ready", on: true };
  if (me.broke) {
    return [
      moveButton(app, "", say("dice.pass"), ready),
      moveButton(app, ".primary", say("dice.refill", { count: app.view.mat.refill }), {
        do: "refill",
      }),
    ];
  }
  const pick = (/** @type {number} */ chip) => {
    memory.chip = chip;
    app.redraw();
  };
  const chips = CHIPS.map((chip) =>
    button(".coin", `${chip}`, () => pick(chip), {
      "aria-pressed": memory.chip === chip,
      "aria-label": say("dice.chip", { count: chip }),
    }),
  );
  const mayClear = staked > sum(Object.values(riding));
  const mayRepeat = Object.keys(me.repeat).length > 0;
  return [
    h("div.coins", null, chips, moveButton(app, "", say("undo"), me.mayUndo && { do: "undo" })),
    moveButton(app, "", say("dice.clear"), mayClear && { do: "stakes", stakes: riding }),
    moveButton(app, "", say("dice.repeat"), mayRepeat && { do: "stakes", stakes: me.repeat }),
    moveButton(app, staked ? ".primary" : "", say(staked ? "dice.ready" : "dice.pass"), ready),
  ];
}

/** @param {DiceView} view @returns {Child} */
function totals(view) {
  const rows = view.seats.map((seat, place) => {
    const [chips = 0, standing = 0] = view.purses[place] ?? [];
    return [person(seat), chips + sum(view.bets[place] ?? []), signed(standing)];
  });
  return [
    table([say("totals.who"), say("totals.chips"), say("totals.standing")], rows),
    h("p.hint", null, say("totals.bank", { standing: signed(view.round.bank) })),
  ];
}

/** @param {DiceView["mat"]} [mat] With none, the rules that every game has. @returns {Child} */
function howToPlay(mat) {
  const spots = mat?.spots ?? [];
  const texts = [
    say("rules.dice.roll"),
    say("rules.dice.pays"),
    ...(mat?.twoOfThree ? [say("dice.twoOfThree")] : []),
    lookUp(`rules.dice.ties.${mat?.ties ?? "return"}`),
    ...(spots.some((spot) => !spot.main) ? [say("rules.dice.sides")] : []),
    say("rules.dice.end"),
  ];
  const rows = spots.map(({ id, pays }) => [
    spotWords("spot", id),
    spotWords("when", id),
    pays.join(":"),
  ]);
  return [
    texts.map((text) => h("p", null, text)),
    mat && table([say("rules.spot"), say("rules.when"), say("rules.pays")], rows),
  ];
}

/** @param {App<DiceView>} app */
function menu(app) {
  const mayFinish = isHost(app.view) && !app.view.round.locked;
  return mayFinish && carefulButton(app, "", say("menu.finish"), { do: "finish" });
}

/** @param {View & Partial<Pick<DiceView, "roll" | "mat">>} view */
function lastResult({ roll, mat, me }) {
  if (!roll || !mat) return null;
  return h("div.tray", null, thrown(roll.faces, 0), h("p", null, outcome({ roll, mat, me })));
}

/** Scrolls up to the dice after a roll. @param {DiceView} view @param {DiceView | null} before */
function viewChanged(view, before) {
  if (before && before.round.played !== view.round.played) scrollTo(0, 0);
}
