/** Seats are given by their places in `seats`. */
interface View {
  presence: {
    away: Record<number, "break" | "asleep" | "gone">;
    countdowns: [place: number, seconds: number][]; // until each is away
    slow: number[]; // any other player may go on without these
    needed: number[]; // one of these must come back before play can go on
  };
}
