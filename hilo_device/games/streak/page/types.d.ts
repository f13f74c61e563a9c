// What ../phone.py sends. A number that stands for a seat is an index into `seats`.

interface Words extends StreakWords {}
type StreakWords = typeof import("./words.js").WORDS;

interface StreakView extends View {
  streak: {
    player: number | null; // whose move it is
    running: boolean;
    cards: Card[]; // the one that is face up, and the one before it
    gone: number[]; // by rank
    sides: [lower: number, higher: number] | null; // unseen cards, during a run
    last: [place: number, call: "higher" | "lower", verdict: "right" | "equal" | "wrong"] | null;
    runs: (number | null)[];
    best: [beforeThisCard: number, now: number];
  };
}
