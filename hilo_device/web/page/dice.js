// Hi-Lo-In: the round, the roll, and this seat's buttons.

import { thrown } from "./dice-art.js";
import { h } from "./dom.js";
import { mat, myChips, myStakes, sum } from "./mat.js";
import { button, moveButton, person, table } from "./parts.js";
import { listed, lookUp, nameAt, say, signed, spotWords } from "./say.js";

const CHIPS = [1, 5, 10, 25];

/** @param {App<DiceView>} app @returns {Scene} */
export function dice(app) {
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

/** @param {Pick<DiceView, "roll" | "mat" | "me">} view */
export function outcome({ roll, mat, me }) {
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

/** @param {App<DiceView>} app @param {Me} me */
function controls(app, me) {
  const stakes = myStakes(app);
  const riding = Object.fromEntries(
    Object.keys(stakes).map((spot) => [spot, me.riding?.[spot] ?? 0]),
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
  const chips = CHIPS.map((chip) =>
    button(".coin", `${chip}`, () => app.set({ chip }), {
      "aria-pressed": app.local.chip === chip,
      "aria-label": say("dice.chip", { count: chip }),
    }),
  );
  const mayClear = staked > sum(Object.values(riding));
  const mayRepeat = Object.keys(me.repeat ?? {}).length > 0;
  return [
    h("div.coins", null, chips, moveButton(app, "", say("undo"), me.mayUndo && { do: "undo" })),
    moveButton(app, "", say("dice.clear"), mayClear && { do: "stakes", stakes: riding }),
    moveButton(app, "", say("dice.repeat"), mayRepeat && { do: "stakes", stakes: me.repeat ?? {} }),
    moveButton(app, staked ? ".primary" : "", say(staked ? "dice.ready" : "dice.pass"), ready),
  ];
}

/** @param {DiceView} view @returns {Child} */
export function diceTotals(view) {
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
export function diceRules(mat) {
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
