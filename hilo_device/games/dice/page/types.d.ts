// What ../phone.py sends. A number that stands for a seat is an index into `seats`.

interface Words extends DiceWords {}
type DiceWords = typeof import("./words.js").WORDS;

type Stakes = Record<string, number>;

interface DiceMe extends Me {
  riding: Stakes;
  repeat: Stakes;
  broke: boolean;
}

interface Spot {
  id: string;
  main: boolean;
  span: number;
  side: number;
  pays: [wins: number, staked: number];
  chance: number;
  stakes: [least: number, step: number, most: number];
}

interface DiceView extends View {
  me: DiceMe | null;
  mat: {
    spots: Spot[];
    ties: "return" | "ride";
    rounds: number | null;
    twoOfThree: boolean;
    refill: number;
  };
  round: {
    played: number;
    locked: boolean;
    waitingFor: number[];
    showing: boolean;
    thrown: boolean;
    realDice: boolean;
    reading: Faces | null;
    bank: number;
  };
  bets: number[][];
  purses: [chips: number, standing: number][];
  roll: { faces: Faces; won: number[]; nets: (number | null)[] } | null;
}
