// Hi-Lo-In on a phone: the round, this seat's buttons, the lesson and the rules.

import { h } from "../../../web/page/dom.js";
import { button, moveButton, person, table } from "../../../web/page/parts.js";
import { die, roundChip, thrown } from "../../../web/page/props.js";
import { listed, lookUp, nameAt, say, signed } from "../../../web/page/say.js";
import { learned, tip } from "../../../web/page/tips.js";
import { LANGUAGE } from "../../../web/page/words.js";
import * as bets from "./bets.js";
import { hand, mine, spotWords, sum } from "./bets.js";
import { mat } from "./mat.js";
import { MAINS, reveal, signedChips, verdict, winningRoll } from "./roll.js";

const UNDO_ARROW = "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-4";

/** @type {Game<DiceView>} */
export default {
  art: () => [die(2, false), die(4, true), die(5, false)],
  scene,
  reveal,
  predict,
  lesson,
  rules: (view) => howToPlay(view?.mat, view?.round?.banker ?? null),
  totals,
  // Only the Casino Game has a choice of what happens to tied bets.
  setUp: (_, choices) => ({
    hidden: choices["dice.form"] === "casino" ? [] : ["dice.ties"],
    featured: "dice.form",
  }),
  takesBots: true,
  lastResult,
  howItEnded,
  score: signedChips,
  viewChanged,
  quickMoves: ["stakes"],
  backgroundMoves: ["stakes"],
};

/** @param {App<DiceView>} app @returns {Scene} */
function scene(app) {
  const { view } = app;
  const { round, roll, me } = view;
  const myTurn = me && !round.locked && round.waitingFor.includes(me.place) && !me.broke;
  const help = myTurn && !sum(mine(view, view.bets)) && tip("dice.bet", say("dice.tip.bet"));
  return {
    key: `${round.played} ${round.locked}`,
    ...(round.locked ? locked(app) : betting(app)),
    body: [readerNotice(view), mat(app, help)],
    seatNote: (place) => {
      const waited = round.waitingFor.includes(place);
      const fresh = sum(view.bets[place]) > sum(view.riding[place]);
      const net = !round.locked && !fresh ? (roll?.nets[place] ?? null) : null;
      const ready = !round.locked && !round.showing && !waited;
      // After a refill, the chips no longer show who is ahead.
      const standing = signed(view.purses[place]?.[1] ?? 0);
      const overall = view.refills[place] ? say("dice.role.overall", { standing }) : "";
      const betting = ready ? say("dice.role.ready") : overall || (net !== null ? signed(net) : "");
      const role = place === round.banker ? say("dice.role.bank") : betting;
      // Chips on the mat count, so that a score moves only when the dice say so.
      const chips = (view.purses[place]?.[0] ?? 0) + sum(view.bets[place]);
      return { score: chips < 0 ? signed(chips) : `${chips}`, role };
    },
  };
}

/** What the table's own screen says about its reader. @param {DiceView} view */
function readerNotice({ reader, round }) {
  if (!reader) return null;
  if (reader.early) return h("p.reader", { role: "status" }, say(`dice.early.${reader.early}`));
  const gone = reader.state === "missing";
  const detail = reader.state === "refused" && !round.locked ? "" : reader.detail[LANGUAGE];
  const lines = [gone && say("dice.readerGone"), detail && say("dice.reader", { state: detail })];
  return (gone || detail) && h("p.reader", { role: "status" }, lines.filter(Boolean).join(" "));
}

/** @param {App<DiceView>} app @returns {Omit<Scene, "body">} */
function locked(app) {
  const { round, reader, me } = app.view;
  const roll = { do: "roll" };
  const mine = round.thrower === me?.place;
  const allowed = me && !round.thrown && (mine || round.thrower === null);
  const thrower = round.thrower === null ? "" : nameAt(app.view, round.thrower);
  const theirs = !mine && thrower && say("dice.throws", { name: thrower });
  const headline = say(mine ? "dice.youThrow" : "dice.locked");
  if (!round.realDice) {
    const whoRolls = theirs || say(mine ? "dice.locked" : "dice.anyoneRolls");
    return {
      headline,
      mine,
      detail: round.thrown ? say("dice.keying") : whoRolls,
      actions: allowed && moveButton(app, ".primary.roll", [die(5, true), say("dice.roll")], roll),
    };
  }
  const again = reader?.state === "refused" && !round.reading;
  const rolling = reader?.state === "rolling";
  const whoThrows = theirs || say("dice.throw");
  return {
    headline: again ? say("dice.throwAgain") : headline,
    mine,
    detail: round.reading ? say("dice.reading") : rolling ? say("dice.rolling") : whoThrows,
    // It keeps clear of where Ready was, however late a tap for that comes.
    actions:
      allowed && !round.keyed && moveButton(app, ".aside.primary", say("dice.rollInstead"), roll),
  };
}

/** @param {App<DiceView>} app @returns {Omit<Scene, "body">} */
function betting(app) {
  const { view } = app;
  const { round, mat, me } = view;
  const bet = say(round.played + 1 === mat.rounds ? "dice.lastBets" : "dice.bet");
  if (me && round.waitingFor.includes(me.place)) {
    const riding = sum(mine(view, view.riding));
    const fields = { chips: say("chips", { count: bets.purse(view) }), count: riding };
    const has = say(riding ? "dice.purseAndRiding" : "dice.purse", fields);
    const purse = [bets.purse(view) < 0 ? debt(view) : has, whoBanks(view)].join(" ").trim();
    const warning = me.broke ? ` ${say("dice.refillCounts")}` : "";
    return {
      headline: hand.takingBack ? say("dice.tapToLower") : bet,
      detail: hand.takingBack ? say("dice.holdToClear") : purse + warning,
      mine: true,
      actions: controls(app, me),
    };
  }
  const names = listed(round.waitingFor.map((place) => nameAt(view, place)));
  const waiting = names && say("dice.waitingFor", { names });
  const mayLock = !names && round.mayLock;
  const lock = mayLock && moveButton(app, ".primary", say("dice.lock"), { do: "lock" });
  if (me && round.banker === me.place) {
    const detail = waiting || say("dice.bankerPays");
    return { headline: say("dice.youBank"), detail, mine: mayLock, actions: lock };
  }
  const anyBets = view.bets.some((row) => sum(row));
  const allIn = say(anyBets || !view.seats.length ? "dice.allIn" : "dice.noBets");
  return {
    headline: names ? (me ? say("dice.youAreReady") : bet) : allIn,
    detail: [waiting, whoBanks(view)].join(" ").trim(),
    actions: me && [
      rack(app),
      moveButton(app, ".aside", say("dice.change"), { do: "ready", on: false }),
      lock,
    ],
  };
}

/** @param {DiceView} view */
function whoBanks(view) {
  const { banker } = view.round;
  return banker === null ? "" : say("dice.hasBank", { name: nameAt(view, banker) });
}

/** @param {DiceView} view */
function debt(view) {
  return say("dice.purse", { chips: signedChips(bets.purse(view)) });
}

/** @param {App<DiceView>} app @param {DiceMe} me */
function controls(app, me) {
  const { view } = app;
  const ready = { do: "ready", on: true };
  const staked = sum(mine(view, view.bets));
  const done = say(staked ? "dice.ready" : "dice.pass");
  if (me.broke) {
    const refill = say("dice.refill", { count: me.refill });
    return [
      moveButton(app, "", done, ready),
      moveButton(app, ".primary", refill, { do: "refill" }),
    ];
  }
  // With nothing to repeat yet, that button's place is free.
  const help = staked > 0 && !sum(me.last) && tip("dice.ready", say("dice.tip.ready", { done }));
  /** @param {string} label @param {unknown} usable @param {() => void} act */
  const tool = (label, usable, act) =>
    button(usable ? "" : ".unused", label, Boolean(usable) && !app.busy && act);
  return [
    rack(app),
    tool(say("dice.clear"), bets.newBets(view), () => bets.clearBets(app)),
    help || tool(say("dice.repeat"), bets.toRepeat(view).length, () => bets.repeatBets(app, me)),
    moveButton(app, staked ? ".primary" : "", done, ready),
  ];
}

/** The chips to bet with, and one that takes chips back. @param {App<DiceView>} app */
function rack(app) {
  const { view } = app;
  const chips = view.mat.chips.map((count, at) => {
    const choose = () => {
      bets.chooseChip(at);
      app.redraw();
    };
    return button(".from-rack", bets.myChip(view, count), choose, {
      "aria-pressed": !hand.takingBack && count === bets.chosenChip(view),
      "aria-label": say("dice.chip", { count }),
    });
  });
  const turnOver = () => {
    hand.takingBack = !hand.takingBack;
    app.redraw();
  };
  const mayLower = bets.newBets(view) > 0;
  const minus = button(".from-rack.minus", h("span", null, "−"), mayLower && turnOver, {
    "aria-pressed": hand.takingBack,
    "aria-label": say("dice.takeBack"),
  });
  const arrow = h("svg", { viewBox: "0 0 24 24" }, h("path", { d: UNDO_ARROW }));
  const undo = moveButton(app, ".undo", arrow, view.me?.mayUndo && { do: "undo" }, {
    "aria-label": say("undo"),
  });
  return h("div.rack", null, chips, minus, undo);
}

/** @param {DiceView} view @param {Move} move @returns {DiceView} */
function predict(view, move) {
  const { round, me } = view;
  if (move.do === "stakes") return bets.withStakes(view, /** @type {Stakes} */ (move.stakes));
  if (move.do !== "ready" || !me) return view;
  const others = round.waitingFor.filter((place) => place !== me.place);
  // What follows the last seat's Ready is the table's to say.
  if (move.on && !others.length) return view;
  return { ...view, round: { ...round, waitingFor: move.on ? others : [...others, me.place] } };
}

/** @param {DiceView} view @param {DiceView | null} before */
function viewChanged(view, before) {
  const { round, me } = view;
  if (round.locked || before?.round.played !== round.played) hand.touched = "";
  if (round.locked || !bets.newBets(view)) hand.takingBack = false;
  if (sum(me?.last)) learned("dice.ready");
}

function lesson() {
  const name = (/** @type {string} */ id) => h("b", null, spotWords("spot", id));
  /** @param {Child} onHi */
  const smallMat = (onHi) =>
    h(
      "div.small-mat",
      null,
      MAINS.map((id) => h("span", null, name(id), id === "hi" && onHi)),
    );
  const won = ["", "", "", 20].map((text) => roundChip(0, text));
  const rolls = MAINS.map((id) => [name(id), winningRoll(id)]).reverse();
  return [
    { picture: smallMat(roundChip(0, 5)), caption: say("dice.lesson.bet") },
    { picture: h("div.one-roll", null, thrown([2, 4, 6], 0)), caption: say("dice.lesson.roll") },
    { picture: h("div.three-rolls", null, rolls), caption: say("dice.lesson.red") },
    { picture: smallMat(h("span.my-pile", null, won)), caption: say("dice.lesson.win") },
  ];
}

/** @param {DiceView} view @returns {Child} */
function totals(view) {
  const rows = view.seats.map((seat, place) => {
    const [chips = 0, standing = 0] = view.purses[place] ?? [];
    return [person(seat), chips + sum(view.bets[place]), signed(standing)];
  });
  return [
    table([say("totals.who"), say("totals.chips"), say("totals.standing")], rows),
    h("p.hint", null, whoBanks(view) || say("totals.bank", { standing: signed(view.round.bank) })),
  ];
}

/** @param {DiceView["mat"] | undefined} mat With none, the rules that every game has.
 * @param {number | null} banker @returns {Child} */
function howToPlay(mat, banker) {
  const spots = mat?.spots ?? [];
  const texts = [
    say("rules.dice.roll"),
    say("rules.dice.lower"),
    say("rules.dice.pays"),
    ...(mat?.twoOfThree ? [say("dice.twoOfThree")] : []),
    lookUp(`rules.dice.ties.${mat?.ties ?? "return"}`),
    ...(spots.some((spot) => !spot.main) ? [say("rules.dice.sides")] : []),
    ...(banker === null ? [] : [say("rules.dice.bank")]),
    say("rules.dice.end"),
  ];
  const rows = spots.map(({ id, pays: [wins, staked] }) => [
    spotWords("spot", id),
    spotWords("when", id),
    h("span.whole", null, say("dice.pays", { wins, staked })),
  ]);
  return [
    texts.map((text) => h("p", null, text)),
    mat && table([say("rules.spot"), say("rules.when"), say("rules.pays")], rows),
  ];
}

/** @param {View & Partial<Omit<DiceView, "game">>} view */
function lastResult({ roll, mat }) {
  if (!roll || !mat) return null;
  return h("div.tray", null, thrown(roll.faces, 0), h("b", null, verdict({ roll, mat })));
}

/** @param {View & Partial<Omit<DiceView, "game">>} view */
function howItEnded({ round, mat }) {
  const all = round && round.played === mat?.rounds;
  return say(all ? "dice.ended.rounds" : "dice.ended.early");
}
