// What ../phone.py sends. A number that stands for a seat is an index into `seats`.

interface Words extends DiceWords {}
type DiceWords = typeof import("./words.js").WORDS;

type Stakes = Record<string, number>;

interface DiceMe extends Me {
  last: number[]; // by spot: the stakes of the last round in which this seat bet
  paid: number[]; // by spot: what the last roll won or lost
  repeat: Stakes;
  broke: boolean;
  refill: number;
}

interface Spot {
  id: string;
  main: boolean;
  pays: [wins: number, staked: number];
  chance: number;
  stakes: [least: number, step: number, most: number];
}

interface DiceView extends View {
  me: DiceMe | null;
  mat: {
    spots: Spot[];
    chips: number[];
    ties: "return" | "ride";
    rounds: number | null;
    twoOfThree: boolean;
  };
  round: {
    played: number;
    locked: boolean;
    waitingFor: number[];
    showing: boolean;
    thrown: boolean;
    keyed: boolean;
    realDice: boolean;
    reading: Faces | null;
    bank: number;
    banker: number | null; // null if the table is the bank
    thrower: number | null; // null if anyone may roll
    mayLock: boolean;
  };
  reader: {
    state: "missing" | "ready" | "rolling" | "refused";
    detail: Record<string, string>; // by language
    early: "THROWN_TOO_EARLY" | "BETS_OPEN" | null;
  } | null;
  bets: number[][];
  riding: number[][];
  refills: number[]; // by seat: how many it has had
  purses: [chips: number, standing: number][];
  roll: { faces: Faces; won: number[]; nets: (number | null)[]; banker: number | null } | null;
}
