// What the table sends: see web/state.py. A place is an index into `seats`.

type Choice = string | number;
type Card = [rank: number, suit: number];
type Faces = [white: number, white: number, red: number];

/** The keys that `say` takes. Each game's types.d.ts adds its own. */
interface Words extends SharedWords {}
type SharedWords = typeof import("./words.js").WORDS;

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
}

interface Ending {
  game: string;
  finished: boolean;
  samePeople: boolean;
  missing: Person[]; // whom a rematch would not seat
  ranking: [place: number | null, who: Person, score: number, byUnit: number[]][];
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

/** A game's own view extends this with the keys that its phone.py adds. */
interface View {
  game: string | null; // the one being played
  run: string;
  language: string;
  step: number;
  news: [count: number, kind: string];
  seats: Seat[];
  host: number | null;
  me: Me | null;
  inDoubt: boolean;
  allOnPoints: boolean;
  choices: Record<string, Record<string, Choice[]>>;
  picked: string | null; // the game that the host has picked in the lobby
  ending: Ending | null;
  records: RecordList[];
  resting: boolean;
  invitation?: Invitation | null;
}

interface Move {
  do: string;
  [field: string]: unknown;
}

/** What only this page knows. A reload forgets it. */
interface Local {
  name: string;
  nameMissing: boolean; // the form was sent with no name
  watching: boolean;
  sheet: string | null; // "menu", or a screen that it leads to
  confirming: string | null;
  settingUp: boolean;
  game: string;
  choices: Record<string, Choice>;
  bots: number;
  peeking: boolean; // a finger is held on a secret, to see it
  toast: string;
}

/** All that a part of the page is drawn from, and all that it can do. */
interface App<V extends View = View> {
  view: V;
  local: Local;
  isBoard: boolean;
  pending: Move[];
  online: boolean;
  busy: boolean;
  set(change: Partial<Local>): void;
  send(move: Move): void;
  redraw(): void; // after a game has changed state of its own
}

type Child = Tag | string | number | boolean | null | undefined | Child[];

interface Tag {
  name: string;
  props: Record<string, unknown>;
  children: (Tag | string)[];
}

/** One screen, in the parts that the phone and the board lay out differently. */
interface Scene {
  key?: string; // changes whenever the same buttons come to mean something else
  cue?: Cue; // as it first shows
  look?: string; // classes for the whole page
  headline: string;
  detail?: string;
  mine?: boolean; // it is this phone's move
  body: Child;
  actions?: Child;
  seatNote?: (place: number) => { score: string; role: string };
}

type Cue = "tap" | "chip" | "turn" | "flip" | "roll" | "win" | "lose" | "even" | "fanfare";

/** A result, as it was when it happened. Later views do not change it. */
interface Reveal {
  stage: Child; // the card or the dice
  lands: number; // milliseconds until the stage is at rest, and the words appear
  cue?: Cue; // as it begins
  tone: "win" | "lose" | "even" | "watch"; // "watch" is someone else's result, and closes itself
  headline: string;
  why?: string;
  figure?: string; // what was won or is owed, with its unit
  more?: Child;
  standing?: string;
  closed?(): void; // called once the game's screen is back
}

/** Something that belongs to no one game or screen: see features.js. Each hook adds to one place. */
interface Feature {
  notice?(app: App): Child; // under the top bar, on every screen
  tool?(app: App): Child; // in the top bar
  overlay?(app: App): Child; // over every screen
  menu?(app: App): Child;
  sheets?: Record<string, (app: App) => Scene>; // by `local.sheet`
  join?(app: App): Child;
  lobby?(app: App): Child;
  ending?(app: App, ended: Ending): Child;
  seatTag?(app: App, place: number): string | false; // replaces a seat's role
  scene?(app: App): Scene | null; // replaces the whole screen
  viewChanged?(app: App, before: View | null): void;
}

/** What `games/KIND/page/game.js` exports as its default. */
interface Game<V extends View = View> {
  /** A few props that stand for the game in the lobby. */
  art(): Child;
  /** The screen while the game is played, on a phone or the board. */
  scene(app: App<V>): Scene;
  /** How to play. Between games there is no view. */
  rules(view?: V): Child;

  /** The result that this change of view brings, if any. It is also asked as the game ends. */
  reveal?(view: V, before: V): Reveal | null;
  /** The view as it will be once the table takes this move. It may have taken it already. */
  predict?(view: V, move: Move): V;
  /** A turn in three or four pictures, for the lobby. */
  lesson?(): { picture: Child; caption: string }[];
  /** For the ending: how the game ended, in a sentence. */
  howItEnded?(view: View & Partial<Omit<V, "game">>): string | undefined;
  /** Replaces the winner and the ranking for someone who had nobody to beat. */
  endedAlone?(
    score: number,
    view: View & Partial<Omit<V, "game">>,
  ): { headline: string; body: Child };
  totals?(view: V): Child;
  /** Its own items in the menu, while it is played. */
  menu?(app: App<V>): Child;
  /** Its own items in the menu, between games. */
  lobbyMenu?(app: App): Child;
  /** Changes what the lobby offers the host, given the settings and bots chosen so far. */
  setUp?(app: App, choices: Record<string, Choice | undefined>, bots: number): SetUp;
  takesBots?: boolean;
  /** For the ending: the card or roll that ended it. Its keys are gone once the game is closed. */
  lastResult?(view: View & Partial<Omit<V, "game">>): Child;
  /** For the ending: a score with its unit. */
  score?(
    score: number,
    who: Person,
    view: View & Partial<Omit<V, "game">>,
    byUnit: number[],
  ): string;

  /** Called before a new view is drawn. `before` is null if the last view was not of this game. */
  viewChanged?(view: V, before: V | null, local: Local): void;
  /** Moves that may be tapped in quick succession, so a double tap counts twice. */
  quickMoves?: string[];
  /** Moves that leave the buttons usable while they wait for the table's answer. */
  backgroundMoves?: string[];
  /** Whether a move that came too late still means the same, and should be sent again. */
  stillMeant?(move: Move, sentAt: V, now: V): boolean;
}

interface SetUp {
  hidden?: string[]; // keys of settings that do not apply
  featured?: string; // the key of a setting that is shown above the lesson
  detail?: string; // replaces the line under the headline
  fields?: Child; // shown under the settings
  first?: number | null; // the symbol of the seat that begins
}
