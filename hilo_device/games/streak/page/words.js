// Streak's words on a phone. They are written as web/page/words.js is, and sent with it.

// Keys that begin with these reuse the translations of the table's own screens.
export const AS_ON_THE_TABLE = ["feat", "streak"];

export const WORDS = {
  "game.streak": "Streak",
  "game.streak.help": "Call the next card higher or lower",
  "ending.by.streak": "The longest run wins.",
  "feat.streak-run": "Longest run",
  "feat.streak-run.what": "A run of {score}",
  "streak.ask": "Higher or lower?",
  "streak.right": "Right! Next card?",
  "streak.equal": "Equal. Next card?",
  "streak.wrong": "Out! {rank} after {before}",
  "streak.cleared": "The whole deck!",
  "streak.yours": "Your run",
  "streak.theirs": "Now: {name}",
  // How many of the unseen cards are lower and higher than the one that is face up.
  "streak.toCome": "Still to come: {lower} lower, {higher} higher",
  "streak.begin": "Turn the first card",
  "streak.higher": "Higher",
  "streak.lower": "Lower",
  "streak.run": "Run",
  "streak.best": "Best tonight",
  "streak.gone": "Cards played",
  "streak.lesson.call": "Is the next card higher or lower? Aces are low.",
  "streak.lesson.right": "A right call adds one. An equal card adds nothing.",
  "streak.lesson.wrong": "A wrong call ends the run. The longest run wins.",
};
