// Hi-Lo-In's mat, with everyone's chips on it.

import { classes, h } from "../../../web/page/dom.js";
import { button } from "../../../web/page/parts.js";
import { die, roundChip, thrown } from "../../../web/page/props.js";
import { nameAt, say, signed } from "../../../web/page/say.js";
import * as bets from "./bets.js";
import { hand, spotWords, stakeOn } from "./bets.js";
import { lock, MAINS, myResult, verdict, winningRoll } from "./roll.js";

const HOLD = 500; // milliseconds
const DRAG = 28; // pixels
const TALLEST_PILE = 4;
// Side bets lie in rows, by the dice that decide them.
const WHITES = ["no-lo", "no-in", "doubles", "no-hi"];
const ALL_THREE = ["odd", "straight", "even", "skip-odd", "skip-straight", "skip-even"];

/** The finger that is on a spot. `used` is set once it has held or dragged.
 * @type {{id: string, x: number, y: number, timer: number, used: boolean} | null} */
let finger = null;
/** A hold ends after redraws, so it acts on the latest. @type {App<DiceView>} */
let latest;

/** @param {App<DiceView>} app @param {Child} help Shown in place of the caption. */
export function mat(app, help) {
  latest = app;
  const { spots } = app.view.mat;
  /** @param {string} kind @param {(Spot | undefined)[]} held */
  const row = (kind, held) =>
    held[0] &&
    h(
      `div.${kind}`,
      null,
      held.map((spot) => spot && spotOnMat(app, spot)),
    );
  const named = (/** @type {string[]} */ ids) =>
    ids.map((id) => spots.find((spot) => spot.id === id));
  const casino = isCasino(app.view);
  return h(
    "div.felt.mat",
    {
      class: classes({ casino, steward: !casino, "taking-back": hand.takingBack }),
      role: "group",
      "aria-label": say("dice.mat"),
    },
    tray(app.view, help),
    row("mains", named(MAINS)),
    row("sides.reds", named([1, 2, 3, 4, 5, 6].map((face) => `red-${face}`))),
    row("sides.whites", named(WHITES)),
    row("sides.threes", named(ALL_THREE)),
  );
}

/** @param {DiceView} view */
function isCasino({ mat }) {
  return mat.spots.some((spot) => !spot.main);
}

/** Keeps each figure on the line of the word before it. @param {string} text */
function unbroken(text) {
  return text.replace(/ (?=\d)/g, "\u00a0");
}

/** So that a name such as "1-3-5" is not broken at a hyphen. @param {string} text */
function wholeWords(text) {
  return text.split(" ").map((word, at) => [at > 0 && " ", h("span.whole", null, word)]);
}

/** The last roll, until this seat touches a spot, and then what that spot pays.
 * @param {DiceView} view @param {Child} help */
function tray(view, help) {
  const { round, roll, mat } = view;
  const fields = { number: round.played + 1, rounds: mat.rounds ?? 0 };
  const explains = !round.locked && isCasino(view); // the Steward's spots have room to say it all
  const spot = explains && mat.spots.find((each) => each.id === hand.touched);
  const last = round.locked || spot ? null : roll;
  const faces = round.reading ?? last?.faces;
  return h(
    "div.tray",
    { class: classes({ helping: help }) },
    help || [
      faces && thrown(faces, round.reading ? -1 : round.played),
      h(
        "p",
        null,
        spot && explained(view, spot),
        last && [h("b", null, verdict(view)), " ", myResult(view)],
      ),
    ],
    h("small", null, unbroken(say(mat.rounds ? "dice.roundOf" : "dice.round", fields))),
  );
}

/** @param {DiceView} view @param {Spot} spot */
function explained(view, spot) {
  const words = { spot: spotWords("spot", spot.id), when: spotWords("when", spot.id) };
  return `${say("dice.winsWhen", words)} ${payout(view, spot)} · ${chance(spot)}`;
}

/** For this seat's stake, or else for the chip in its hand. @param {DiceView} view @param {Spot} spot */
function payout(view, spot) {
  const [wins, per] = spot.pays;
  const stake = (view.me && (stakeOn(view, spot) || bets.raise(view, spot))) || per;
  return unbroken(say("dice.payout", { stake, wins: Math.floor((stake * wins) / per) }));
}

/** @param {Spot} spot */
function chance(spot) {
  return say("dice.chance", { number: spot.chance });
}

/** What a spot shows of the last roll: to a player, only their own bets, until they bet again.
 * @param {DiceView} view @param {number} at */
function resultOn(view, at) {
  const { me, round, roll } = view;
  if (!me) return round.showing && roll?.won.includes(at) ? { won: true, text: "✓" } : null;
  const stale = round.locked || bets.newBets(view) || round.banker === me.place;
  const net = stale ? 0 : me.paid[at];
  return net ? { won: net > 0, text: `${net > 0 ? "✓" : "✗"} ${signed(net)}` } : null;
}

/** @param {App<DiceView>} app @param {Spot} spot */
function spotOnMat(app, spot) {
  const { view } = app;
  const at = view.mat.spots.indexOf(spot);
  const banks = view.round.banker === view.me?.place;
  const open = Boolean(view.me && app.online && !view.round.locked && !banks);
  const [stake, riding] = [stakeOn(view, spot), stakeOn(view, spot, view.riding)];
  const stakes = view.bets
    .map((row, place) => ({ place, count: row[at] ?? 0, rides: view.riding[place]?.[at] ?? 0 }))
    .filter((each) => each.count);
  const result = resultOn(view, at);
  const closed = open && bets.isThird(view, spot);
  const waits = open && bets.needsMainBet(view, spot);
  const lowers = open && stake > riding;
  const [wins, staked] = spot.pays;
  const words = { spot: spotWords("spot", spot.id), when: spotWords("when", spot.id) };
  const next = open && !closed && !waits ? nextTap(view, spot) : 0;
  const label = [
    say("dice.spot", { ...words, wins, staked, chance: spot.chance }),
    ...stakes.map(({ place, count, rides }) => [
      say("dice.spot.stake", { name: nameAt(view, place), count }),
      rides ? say("dice.spot.riding", { count: rides }) : [],
    ]),
    next ? say(next > 0 ? "dice.spot.adds" : "dice.spot.takes", { count: Math.abs(next) }) : [],
    result?.won ? say("dice.spot.won") : [],
    closed ? say("dice.twoOfThree") : [],
  ];
  const others = stakes
    .filter(({ place }) => place !== view.me?.place)
    .map(({ place, count, rides }) =>
      h(
        "span.theirs",
        { key: `${place} ${count}` },
        roundChip(view.seats[place]?.symbol ?? 0),
        h("i", null, count),
        rides > 0 && lock(),
      ),
    );
  const unlikeChip = next !== 0 && next !== bets.chosenChip(view);
  const face = /^red-(\d)$/.exec(spot.id)?.[1];
  const tap = () => (hand.takingBack ? bets.takeBack : bets.addChip)(app, spot);
  const spotButton = button(
    ".spot",
    [
      h("b", null, face ? die(Number(face), true) : wholeWords(words.spot)),
      spot.main && winningRoll(spot.id),
      h("small.when", null, words.when),
      closed
        ? h("span.odds", null, say("dice.closed"))
        : h(
            "span.odds",
            null,
            h("span", null, spot.main ? payout(view, spot) : say("dice.pays", { wins, staked })),
            h("small", null, chance(spot)),
          ),
      h("span.others.chips", { class: classes({ crowded: others.length > 3 }) }, others),
      h(
        "span.pile-of-chips.chips",
        null,
        stake > 0
          ? pile(view, stake, riding)
          : spot.main && next > 0 && !result && h("span.ghost", null, signed(next)),
        result && h("em.result", null, result.text),
      ),
      unlikeChip && (stake > 0 || !spot.main) && h("em.next.chips", null, signed(next)),
    ],
    open && (() => finger?.used || tap()),
    {
      class: classes({ closed, waits, lowers, staked: stake, settled: result, won: result?.won }),
      "aria-label": label.flat(2).join(" "),
      "data-means": `spot ${spot.id}`,
      ...gestures(spot, lowers),
    },
  );
  const lower = () => bets.takeBack(app, spot);
  return h(
    "div.place-to-bet",
    { "data-spot": spot.id },
    spotButton,
    spot.main &&
      lowers &&
      button(".lower", h("span", null, "−"), lower, { "aria-label": say("dice.lower", words) }),
  );
}

/** @param {DiceView} view @param {Spot} spot */
function nextTap(view, spot) {
  return hand.takingBack ? -bets.drop(view, spot) : bets.raise(view, spot);
}

/** @param {DiceView} view @param {number} stake @param {number} riding */
function pile(view, stake, riding) {
  const height = Math.min(TALLEST_PILE, Math.ceil(stake / (view.mat.chips[1] ?? 1)));
  const below = Array.from({ length: height - 1 }, () => bets.myChip(view, ""));
  return [
    h("span.my-pile", { class: classes({ long: stake > 999 }) }, below, bets.myChip(view, stake)),
    riding > 0 && h("em.rides", null, lock(), say("dice.rides", { count: riding })),
  ];
}

/** Dragging off a bet lowers it, and holding it takes it all back.
 * @param {Spot} spot @param {boolean} lowers */
function gestures({ id }, lowers) {
  const take = (/** @type {boolean} */ all) => {
    const spot = latest.view.mat.spots.find((each) => each.id === id);
    if (!spot || finger?.id !== id || finger.used) return;
    finger.used = true;
    if (!latest.view.round.locked) bets.takeBack(latest, spot, all);
  };
  const lift = () => {
    const lifted = finger;
    clearTimeout(lifted?.timer);
    // A click may yet follow, and must not put the chips back.
    setTimeout(() => {
      if (finger === lifted) finger = null;
    }, HOLD);
    if (!lifted?.used) finger = null;
  };
  return {
    onpointerdown: (/** @type {PointerEvent} */ { x, y, target, pointerId }) => {
      clearTimeout(finger?.timer);
      finger = lowers ? { id, x, y, used: false, timer: setTimeout(take, HOLD, true) } : null;
      if (lowers && target instanceof Element)
        target.closest("button")?.setPointerCapture(pointerId);
    },
    onpointermove: (/** @type {PointerEvent} */ { x, y }) => {
      if (finger && Math.hypot(x - finger.x, y - finger.y) > DRAG) take(false);
    },
    onpointerup: lift,
    onpointercancel: lift,
    oncontextmenu: () => false,
  };
}
