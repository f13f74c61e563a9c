// What ../phone.py sends. A number that stands for a seat is an index into `seats`.

interface Words extends CardsWords {}
type CardsWords = typeof import("./words.js").WORDS;

interface CardsView extends View {
  me: (Me & { card: Card | null; call: number | null }) | null;
  cardRules: {
    cards: number;
    misses: number;
    passesTo: "guesser" | "left";
    dealerPays: [first: number, second: number] | null;
    realDeck: boolean;
    coach: boolean;
  };
  turn: {
    left: number[];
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
  reveal: {
    card: Card;
    guess: number;
    guesser: number;
    loser: number;
    owed: [sips: number, points: number];
    deckTo: number | null;
    calledBy: number[];
  } | null;
  counts: [sips: number, points: number, calls: number, capped: number][];
}
