// This seat's bets: which chips it is offered, and what a tap adds or takes back.

import { cue } from "../../../web/page/cues.js";
import { fly } from "../../../web/page/motion.js";
import { roundChip } from "../../../web/page/props.js";
import { listed, lookUp, say } from "../../../web/page/say.js";
import { recall, remember } from "../../../web/page/stored.js";
import { learned } from "../../../web/page/tips.js";

export const RACK = ".rack [aria-pressed=true]";

/** What only this page knows. `touched` is the spot that the mat explains. */
export const hand = { takingBack: false, touched: "" };

/** A spot's name, or when it wins. @param {"spot" | "when"} what @param {string} id */
export function spotWords(what, id) {
  const face = /^red-(\d)$/.exec(id)?.[1];
  return face ? say(`${what}.red`, { face }) : lookUp(`${what}.${id}`);
}

/** @param {number[]} [numbers] */
export function sum(numbers = []) {
  return numbers.reduce((a, b) => a + b, 0);
}

/** This seat's row of a table that has one for each. @param {DiceView} view @param {number[][]} rows */
export function mine(view, rows) {
  return rows[view.me?.place ?? -1] ?? [];
}

/** @param {DiceView} view */
export function purse(view) {
  return mine(view, view.purses)[0] ?? 0;
}

/** @param {DiceView} view @param {Spot} spot */
export function stakeOn(view, spot, rows = view.bets) {
  return mine(view, rows)[view.mat.spots.indexOf(spot)] ?? 0;
}

/** What this seat has on the mat and may still take back. @param {DiceView} view */
export function newBets(view) {
  return sum(mine(view, view.bets)) - sum(mine(view, view.riding));
}

/** @param {DiceView} view @param {string | number} [text] */
export function myChip(view, text) {
  return roundChip(view.seats[view.me?.place ?? -1]?.symbol ?? 0, text);
}

/** @param {DiceView} view */
export function chosenChip({ mat }) {
  return mat.chips[recall("dice.chip", 1)] ?? 1;
}

/** @param {number} at A place in the rack. */
export function chooseChip(at) {
  remember("dice.chip", at);
  hand.takingBack = false;
}

/** The chips that a tap adds. The spot's limits and steps, or the purse, may make that differ from
 * the chosen chip, and then the spot shows it. @param {DiceView} view @param {Spot} spot */
export function raise(view, spot) {
  const [least, step, most] = spot.stakes;
  const now = stakeOn(view, spot);
  const wanted = Math.max(least, now + Math.max(step, chosenChip(view)));
  const total = Math.floor(Math.min(wanted, most, now + purse(view)) / step) * step;
  return total < least ? 0 : Math.max(0, total - now);
}

/** The chips that lowering takes off. @param {DiceView} view @param {Spot} spot */
export function drop(view, spot) {
  const [least, step] = spot.stakes;
  const now = stakeOn(view, spot);
  const total = Math.ceil((now - Math.max(step, chosenChip(view))) / step) * step;
  return now - Math.max(total < least ? 0 : total, stakeOn(view, spot, view.riding));
}

/** This seat holds the other two main bets, and may not have all three.
 * @param {DiceView} view @param {Spot} spot */
export function isThird(view, spot) {
  const others = view.mat.spots.filter((other) => other.main && other !== spot);
  return view.mat.twoOfThree && spot.main && others.every((other) => stakeOn(view, other));
}

/** @param {DiceView} view @param {Spot} spot */
export function needsMainBet(view, spot) {
  return !spot.main && !view.mat.spots.some((other) => other.main && stakeOn(view, other));
}

/** @param {App<DiceView>} app @param {Spot} spot */
export function addChip(app, spot) {
  const { view } = app;
  const [now, more, most] = [stakeOn(view, spot), raise(view, spot), spot.stakes[2]];
  hand.touched = spot.id;
  if (needsMainBet(view, spot)) app.set({ toast: say("dice.mainFirst") });
  else if (isThird(view, spot)) app.set({ toast: say("dice.twoOfThree") });
  else if (now >= most) app.set({ toast: say("dice.atLimit", { count: most }) });
  else if (!more) app.set({ toast: say("dice.tooFew") });
  else {
    learned("dice.bet");
    place(app, { [spot.id]: now + more });
  }
}

/** @param {App<DiceView>} app @param {Spot} spot @param {boolean} [all] */
export function takeBack(app, spot, all) {
  const { view } = app;
  const [now, riding] = [stakeOn(view, spot), stakeOn(view, spot, view.riding)];
  if (now > riding) place(app, { [spot.id]: all ? riding : now - drop(view, spot) });
  else app.set({ toast: say(riding ? "dice.ridingStays" : "dice.nothingThere") });
}

/** @param {App<DiceView>} app */
export function clearBets(app) {
  const { view } = app;
  const riding = view.mat.spots.map((spot) => [spot.id, stakeOn(view, spot, view.riding)]);
  place(app, Object.fromEntries(riding));
}

/** The spots on which this seat has less than it last bet. @param {DiceView} view */
export function toRepeat(view) {
  return view.mat.spots.filter((spot, at) => (view.me?.last[at] ?? 0) > stakeOn(view, spot));
}

/** Says which bets could not be placed, and why. @param {App<DiceView>} app @param {DiceMe} me */
export function repeatBets(app, me) {
  const skipped = toRepeat(app.view).filter((spot) => !me.repeat[spot.id]);
  if (Object.keys(me.repeat).length) place(app, me.repeat);
  if (!skipped.length) return;
  const after = withStakes(app.view, me.repeat);
  const why = say(skipped.some((spot) => isThird(after, spot)) ? "dice.twoOfThree" : "dice.tooFew");
  const spots = listed(skipped.map((spot) => spotWords("spot", spot.id)));
  app.set({ toast: `${say("dice.notRepeated", { spots })} ${why}` });
}

/** @param {App<DiceView>} app @param {Stakes} stakes */
function place(app, stakes) {
  const { view } = app;
  const after = withStakes(view, stakes);
  for (const spot of view.mat.spots) {
    const more = stakeOn(after, spot) - stakeOn(view, spot);
    const pile = `[data-spot=${spot.id}] .pile-of-chips`;
    if (more > 0) fly(myChip(view, more), RACK, pile);
    if (more < 0) fly(myChip(view, -more), pile, RACK);
  }
  if (!newBets(after)) hand.takingBack = false;
  cue("chip");
  app.send({ do: "stakes", stakes });
  const swept = view.mat.spots.some(
    (spot) => !(spot.id in stakes) && stakeOn(after, spot) < stakeOn(view, spot),
  );
  if (swept) app.set({ toast: say("dice.sidesWentBack") });
}

/** The view with these stakes. As at the table, side bets go back with the last main bet.
 * @param {DiceView} view @param {Stakes} stakes @returns {DiceView} */
export function withStakes(view, stakes) {
  const { me, mat, round } = view;
  if (!me || round.locked) return view;
  const asked = mat.spots.map((spot) => stakes[spot.id] ?? stakeOn(view, spot));
  const row = mat.spots.some((spot, at) => spot.main && asked[at]) ? asked : asked.map(() => 0);
  const left = purse(view) + sum(mine(view, view.bets)) - sum(row);
  return {
    ...view,
    bets: view.bets.map((old, at) => (at === me.place ? row : old)),
    purses: view.purses.map((old, at) => (at === me.place ? [left, old[1]] : old)),
    round: { ...round, waitingFor: [...new Set([...round.waitingFor, me.place])] },
  };
}
