interface StandingsLine {
  place: number;
  name: string;
  symbol: number | null; // only in the group's list
  unnamed: boolean;
  points: number;
  gain: number | null; // from the last game; null if they were not in it
}

interface RegularCard {
  name: string;
  nights: number;
  games: number;
  wins: number;
  titles: number;
  bests: [feat: string, score: number][];
}

interface Standings {
  lists: [key: string, lines: StandingsLine[]][];
  changed: string[]; // the lists that an ending shows
  cards: RegularCard[];
  unsigned: [symbol: number, feat: string, score: number][]; // records that wait for initials
}

interface View {
  standings: Standings | null; // null during a game
}
