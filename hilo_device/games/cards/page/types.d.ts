// What ../phone.py sends. A number that stands for a seat is an index into `seats`.

interface Words extends CardsWords {}
type CardsWords = typeof import("./words.js").WORDS;

type Owed = [sips: number, points: number];
type Stake = [least: number, most: number, unit: "sips" | "points"];

interface Result {
  card: Card;
  guess: number;
  first: boolean; // there was only one guess
  dealer: number;
  guesser: number;
  loser: number;
  owed: Owed;
  deckTo: number | null;
  calls: [place: number, rank: number][];
  calledBy: number[];
}

interface Conceded {
  dealer: number;
  owed: Owed | null; // null for mercy
}

interface CardsView extends View {
  me: (Me & { card: Card | null; call: number | null }) | null;
  cardRules: {
    cards: number;
    fullDeck: boolean;
    misses: number;
    passesTo: "guesser" | "left";
    dealerPays: [first: number, second: number] | null;
    realDeck: boolean;
    coach: boolean;
  };
  turn: {
    left: number[];
    toPlay: number;
    misses: number;
    stakes: { hit: Stake; miss: Stake | null };
    possible: number[];
    dealer: number;
    guesser: number;
    guesses: number[];
    told: "higher" | "lower" | null;
    awaitsGuess: boolean;
    atRisk: boolean;
    stuck: boolean;
    offering: boolean;
    deckSum: number;
    advice: { best: number; chances: number[] } | null;
  };
  callers: number[];
  countdown: number | null;
  reveal: Result | null;
  conceded: Conceded | null;
  contenders: number[]; // who can still win
  counts: [sips: number, points: number, calls: number, capped: number][];
}
