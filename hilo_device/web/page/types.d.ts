// What the table sends: see state.py, and each game's page.py. A place is an index into `seats`.

type GameKind = "cards" | "dice";
type Choice = string | number;
type Card = [rank: number, suit: number];
type Faces = [white: number, white: number, red: number];
type Stakes = Record<string, number>;

interface Person {
  name: string;
  symbol: number;
  unnamed: boolean;
}

interface Seat extends Person {
  bot: boolean;
  away: boolean;
  phone: boolean;
  points: boolean;
}

interface Me {
  place: number;
  mayUndo: boolean;
  mayLeave: boolean;
  card?: Card | null;
  call?: number | null;
  riding?: Stakes;
  repeat?: Stakes;
  broke?: boolean;
}

interface Ending {
  game: GameKind;
  finished: boolean;
  samePeople: boolean;
  ranking: [place: number | null, who: Person, score: number][];
  awards: [feat: string, holders: Person[], score: number, record: boolean][];
}

type RecordList = [string, [title: string, what: string, who: string, table: string][]];

interface Invitation {
  address: string;
  code: string;
  page: string[];
  hotspot: string[];
  wifi: { name: string; password: string } | null;
}

interface Shared {
  run: string;
  language: string;
  step: number;
  news: [count: number, kind: string];
  seats: Seat[];
  host: number | null;
  me: Me | null;
  inDoubt: boolean;
  mayJoin: boolean;
  allOnPoints: boolean;
  choices: Record<GameKind, Record<string, Choice[]>>;
  ending: Ending | null;
  records: RecordList[];
  resting: boolean;
  invitation?: Invitation | null;
}

interface CardsView extends Shared {
  game: "cards";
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

interface Spot {
  id: string;
  main: boolean;
  span: number;
  side: number;
  pays: [wins: number, staked: number];
  chance: number;
  stakes: [least: number, step: number, most: number];
}

interface DiceView extends Shared {
  game: "dice";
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

interface IdleView extends Shared {
  game: null;
  // Until a game that is over has been put away:
  reveal?: CardsView["reveal"];
  mat?: DiceView["mat"] | null;
  roll?: DiceView["roll"];
}

type View = CardsView | DiceView | IdleView;

interface Move {
  do: string;
  stakes?: Stakes;
  [field: string]: unknown;
}

/** What only this page knows. A reload forgets it. */
interface Local {
  name: string;
  watching: boolean;
  joining: boolean; // waits for the turn to end, to sit
  sheet: "menu" | "totals" | "rules" | null;
  confirming: string | null;
  settingUp: boolean;
  game: GameKind;
  choices: Record<string, Choice>;
  bots: number;
  dealer: number | null;
  peeking: boolean;
  reveal: CardsView["reveal"]; // the last one, while the next turn is played
  coach: boolean | null;
  chip: number;
  toast: string;
}

/** All that a part of the page is drawn from, and all that it can do. */
interface App<V extends Shared = View> {
  view: V;
  local: Local;
  isBoard: boolean;
  pending: Move[];
  online: boolean;
  busy: boolean;
  set(change: Partial<Local>): void;
  send(move: Move): void;
}

type Child = Tag | string | number | boolean | null | undefined | Child[];

interface Tag {
  name: string;
  props: Record<string, unknown>;
  children: (Tag | string)[];
}

/** One screen, in the parts that the phone and the board lay out differently. */
interface Scene {
  headline: string;
  detail?: string;
  mine?: boolean; // it is this phone's move
  body: Child;
  actions?: Child;
  seatNote?: (place: number) => { score: string; role: string };
}
