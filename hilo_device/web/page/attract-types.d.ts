type Heading = [headline: string, detail: string];
type LeaderRow = [place: number, name: string, points: number | null];

interface Attract {
  leaders: [...Heading, rows: LeaderRow[]][];
  records: Heading;
  start: Heading;
  press: string;
}

interface View {
  attract: Attract | null; // null unless the table is idle, and its owner allows the loop
}
