// What the table sends: see web/owner/.

interface Night {
  title: string;
  day: number | null;
  games: number;
  kinds: [name: string, games: number][];
  groups: number | null; // this and `cameBack` are null if they were not counted then
  players: number;
  cameBack: number | null;
  champions: string[]; // tonight's are only in the lead
  faults: string[];
  hours: number[];
  undated: number;
}

interface SettingField {
  key: string;
  label: string;
  kind: "choice" | "text" | "number" | "lines" | "numbers";
  note: string;
  value: string;
  choices: [value: string, label: string][];
}

/** What the owner has put in a field, until the table shows it. */
interface Edit {
  text: string;
  stage: "typing" | "saving" | "saved" | "refused";
  mistake?: string;
  savedAt?: number; // the last overview that had been asked for by then
}

type FieldEvent = { target: HTMLInputElement };
type Zones = { table: string | null; phone: string; fixed: boolean };
type Closing = "time" | "owner" | "table";
type CheckState = "fault" | "unconfirmed" | "confirmed" | "verified" | "skipped";
type Finding = [topic: string, ok: boolean, seen: string, advice: string];
type Fairness = Record<string, Record<string, { counts: number[]; verdict: string }>>;

interface UpgradeStatus {
  version: string;
  held: { held: "offered" | "previous"; version: string; label: string }[];
  busy: boolean;
  installing: boolean;
  text: string;
}

interface Overview {
  secondsLeft: number;
  venue: string;
  date: string | null;
  dateResult: string | null;
  openGame: "unplayed" | "tonight" | "earlier" | null;
  firstHour: number;
  nights: [Night, ...Night[]];
  lastNight: number | null; // this and the next two are places in `nights`
  opensOn: number;
  beside: number[];
  besideWeeks: boolean; // `beside` has the same day of earlier weeks
  settings: { title: string; fields: SettingField[] }[];
  names: { known: string[]; struck: string[]; most: number };
  records: { title: string; feats: { title: string; holders: [string, string][] }[] }[];
  faults: string[];
  checks: [part: string, state: CheckState, seen: string, fix: string][] | null;
  upgrade: UpgradeStatus | null;
  mock: boolean;
  camera: boolean;
}

interface OwnerAnswer {
  mistake?: string;
  warning?: string;
  done?: boolean;
  zones?: Zones;
  findings?: Finding[] | null;
}
