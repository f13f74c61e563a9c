// The roll: the dice landing over the whole screen, and what they did to each bet.

import { classes, h } from "../../../web/page/dom.js";
import { fly } from "../../../web/page/motion.js";
import { symbol } from "../../../web/page/parts.js";
import { die, thrown } from "../../../web/page/props.js";
import { nameAt, say, signed } from "../../../web/page/say.js";
import { mine, myChip, purse, RACK, spotWords, sum } from "./bets.js";

const THROW = 700; // milliseconds, as on the TV
const MOST_LISTED = 6; // bets; past this, those that lost share a line
export const MAINS = ["lo", "in", "hi"];
/** @type {Record<string, Faces>} */
const EXAMPLES = { lo: [3, 5, 1], in: [2, 6, 4], hi: [2, 4, 6] };

/** A roll on which this main bet wins. @param {string} id */
export function winningRoll(id) {
  return h("span.example", { "aria-hidden": true }, thrown(EXAMPLES[id] ?? [1, 1, 1], 0));
}

export function lock() {
  const d = "M6 10V7a6 6 0 0 1 12 0v3h3v13H3V10zm3 0h6V7a3 3 0 0 0-6 0z";
  const shape = h("path", { d, "fill-rule": "evenodd" });
  return h("svg.lock", { viewBox: "0 0 24 24", "aria-hidden": true }, shape);
}

/** The main bet that won. A tie has none. @param {Pick<DiceView, "mat" | "roll">} view */
function winner({ mat, roll }) {
  return mat.spots.find((spot, at) => spot.main && roll?.won.includes(at))?.id;
}

/** @param {Pick<DiceView, "mat" | "roll">} view */
export function verdict(view) {
  const id = winner(view);
  return id ? say("dice.wins", { spot: spotWords("spot", id) }) : say("dice.tie");
}

/** Null if this seat had no bet. @param {DiceView} view */
function myNet({ me, roll }) {
  return (me && roll?.nets[me.place]) ?? null;
}

/** This seat was the banker of the last roll. @param {DiceView} view */
function banked({ me, roll }) {
  return roll?.banker === me?.place;
}

/** @param {DiceView} view */
export function myResult(view) {
  const net = myNet(view);
  if (net === null) return "";
  const chips = say("chips", { count: Math.abs(net) });
  return net ? say(net > 0 ? "dice.youWin" : "dice.youLose", { chips }) : noChange(view);
}

/** @param {DiceView} view */
function noChange(view) {
  if (banked(view)) return say("dice.youEven");
  if (sum(mine(view, view.riding))) return say("dice.youRide");
  return say(view.me?.paid.some(Boolean) ? "dice.youEven" : "dice.youGetBack");
}

/** @param {number} count */
export function signedChips(count) {
  return (count > 0 ? "+" : count < 0 ? "−" : "") + say("chips", { count: Math.abs(count) });
}

/** A corrected roll is shown afresh. @param {DiceView} view @param {DiceView} before
 * @returns {Reveal | null} */
export function reveal(view, before) {
  const { roll, round } = view;
  const same = `${[round?.played, roll?.faces]}` === `${[before.round.played, before.roll?.faces]}`;
  if (!roll || same) return null;
  const [id, net, riding] = [winner(view), myNet(view), sum(mine(view, view.riding))];
  const tumbles = !before.round.reading; // a camera's reading is on show already
  const why = id
    ? say("dice.winsWhen", { spot: spotWords("spot", id), when: spotWords("when", id) })
    : say(view.mat.ties === "ride" ? "dice.tie.ride" : "dice.tie.return");
  /** @type {Reveal} */
  const shown = {
    stage: landing(roll.faces, id, tumbles),
    lands: tumbles ? THROW : 0,
    cue: "roll",
    tone: "watch",
    headline: verdict(view),
    why,
    more: everyone(view),
  };
  if (net === null) return shown;
  const refilled = view.refills[view.me?.place ?? -1];
  const [won, lost] = banked(view)
    ? [say("dice.bankWon"), say("dice.bankLost")]
    : [say("dice.won"), say("dice.lost")];
  return {
    ...shown,
    tone: net > 0 ? "win" : net ? "lose" : "even",
    headline: net ? (net > 0 ? won : lost) : noChange(view),
    figure: net ? signedChips(net) : riding ? say("dice.rides", { count: riding }) : undefined,
    more: [!banked(view) && myBets(view), shown.more],
    standing: [standing(view), refilled && say("dice.refillCounts")].filter(Boolean).join(" · "),
    closed: () => payOut(view),
  };
}

/** Lowest first, so that the red die lies where the winning spot does.
 * @param {Faces} faces @param {string | undefined} won @param {boolean} tumbles */
function landing([first, second, red], won, tumbles) {
  const dice = [first, second, red]
    .map((face, at) => ({ face, red: at === 2 }))
    .sort((a, b) => a.face - b.face)
    .map(({ face, red }) =>
      h(
        "span.landing",
        { class: classes({ red }) },
        [0, 2, 3].map((turn) => die(((face + turn - 1) % 6) + 1, red)),
      ),
    );
  const names = won
    ? MAINS.map((id) => h("b", { class: classes({ won: id === won }) }, spotWords("spot", id)))
    : h("b.won.tie", null, say("dice.tie"));
  const label = say("faces", { first, second, red });
  return h(
    "div.throw",
    { class: classes({ tumbles }), role: "img", "aria-label": label },
    dice,
    names,
  );
}

/** @param {DiceView} view */
function myBets(view) {
  const all = view.mat.spots
    .map((spot, at) => ({
      name: spotWords("spot", spot.id),
      stake: view.me?.last[at] ?? 0,
      net: view.me?.paid[at] ?? 0,
      rides: mine(view, view.riding)[at] ?? 0,
    }))
    .filter((bet) => bet.stake)
    .sort((a, b) => b.net - a.net);
  const lost = all.filter((bet) => bet.net < 0);
  const net = sum(lost.map((bet) => bet.net));
  const together = { name: say("dice.bets", { count: lost.length }), stake: -net, net, rides: 0 };
  const shared = all.length > MOST_LISTED && lost.length > 1;
  const listed = shared ? [...all.filter((bet) => bet.net >= 0), together] : all;
  return h(
    "ul.paid",
    null,
    listed.map(({ name, stake, net, rides }, at) => {
      const tied = say(rides ? "dice.rides" : "dice.back", { count: stake });
      return h(
        "li",
        { class: classes({ won: net > 0, lost: net < 0 }), style: { "--i": at } },
        myChip(view, net ? (net > 0 ? "✓" : "✗") : undefined),
        name,
        rides > 0 && lock(),
        h("b", null, net ? signed(net) : tied),
      );
    }),
  );
}

/** How the other seats did. @param {DiceView} view */
function everyone(view) {
  const nets = view.seats.map((seat, place) => {
    const net = view.roll?.nets[place] ?? null;
    if (net === null || place === view.me?.place) return null;
    const name = h("bdi", null, nameAt(view, place));
    const bank = place === view.roll?.banker && h("small", null, say("dice.role.bank"));
    return h("li", null, symbol(seat.symbol), name, bank, h("b", null, signed(net)));
  });
  return h("ul.nets", null, nets);
}

/** Places go by how far up a seat is, as they do at the end. @param {DiceView} view */
function standing(view) {
  const ups = view.purses.filter((_, place) => !view.seats[place]?.away).map(([, up]) => up);
  const up = mine(view, view.purses)[1] ?? 0;
  const place = 1 + ups.filter((other) => other > up).length;
  const count = purse(view) + sum(mine(view, view.riding));
  const chips = count < 0 ? signedChips(count) : say("chips", { count });
  if (ups.length < 2) return say("dice.purse", { chips });
  const alone = place === 1 && ups.filter((other) => other === up).length === 1;
  return say(alone ? "dice.youLead" : "dice.place", { place, seats: ups.length, chips });
}

/** Winnings travel to the rack, and lost stakes to the bank. @param {DiceView} view */
function payOut(view) {
  view.mat.spots.forEach((spot, at) => {
    const net = view.me?.paid[at] ?? 0;
    const from = `[data-spot=${spot.id}] .pile-of-chips`;
    if (net > 0) for (const delay of [0, 90, 180]) fly(myChip(view), from, RACK, delay);
    if (net < 0) fly(myChip(view), from, ".tray small");
  });
}
