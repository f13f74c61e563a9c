// Hi-Lo-In's words on a phone. They are written as web/page/words.js is, and sent with it.

// Keys that begin with these reuse the translations of the table's own screens.
export const AS_ON_THE_TABLE = ["feat", "spot", "when"];

export const WORDS = {
  "dice.noSeats": "This game is played with real chips, so it has no seats.",
  "game.dice": "Hi-Lo-In",
  "game.dice.help": "Bet on one red die against two white",

  "spot.hi": "Hi",
  "spot.lo": "Lo",
  "spot.in": "In",
  "spot.no-hi": "No Hi",
  "spot.no-lo": "No Lo",
  "spot.no-in": "No In",
  "spot.doubles": "Doubles",
  "spot.straight": "Straight",
  "spot.odd": "Odd",
  "spot.even": "Even",
  "spot.skip-straight": "Skip Straight",
  "spot.skip-odd": "Skip Odd",
  "spot.skip-even": "Skip Even",
  "when.hi": "red above both whites",
  "when.lo": "red below both whites",
  "when.in": "red between the whites",
  "when.no-hi": "a white shows 6",
  "when.no-lo": "a white shows 1",
  "when.no-in": "whites equal or adjacent",
  "when.doubles": "the whites are equal",
  "when.straight": "three in a row",
  "when.odd": "all three are odd",
  "when.even": "all three are even",
  "when.skip-straight": "1-3-5 or 2-4-6",
  "when.skip-odd": "exactly 1-3-5",
  "when.skip-even": "exactly 2-4-6",
  "spot.red": "Red {face}",
  "when.red": "red shows {face}",
  "dice.mat": "The mat",
  // Read aloud. {when} is as "red above both whites".
  "dice.spot": "{spot}: {when}. Pays {wins} to {staked}, wins {chance}% of rolls.",
  // {count} is chips.
  "dice.spot.stake": "{name} has {count} on it.",
  "dice.spot.won": "It won.",
  // On a small spot of the mat: about 8 letters.
  "dice.won.mark": "✓ won",
  // On a small spot: bets go in multiples of {step}. About 10 letters.
  "dice.steps": "bet in {step}s",
  // Each tap bets {count} chips.
  "dice.chip": "Bet {count} a tap",
  "dice.round": "Round {number}",
  "dice.roundOf": "Round {number} of {rounds}",
  "dice.bet": "Place your bets",
  // {chips} is as "3 chips". If it would need a case, put it after a colon.
  "dice.purse": "You have {chips}.",
  "dice.waitingFor": "Waiting for {names}.",
  "dice.youAreReady": "You are ready",
  "dice.allIn": "All bets in?",
  "dice.noBets": "No bets yet",
  "dice.locked": "Bets are locked",
  "dice.throw": "Throw the dice at the table.",
  "dice.reading": "Is this right? Fix it at the table.",
  // A button: roll the dice.
  "dice.roll": "Roll",
  "dice.rollInstead": "Let the table roll",
  "dice.tie": "A tie",
  // {spot} is a spot of the mat, such as Hi.
  "dice.wins": "{spot} wins!",
  // {chips} is as "3 chips". If it would need a case, put it after a colon.
  "dice.youWin": "You win {chips}.",
  // {chips} is as "3 chips". If it would need a case, put it after a colon.
  "dice.youLose": "You lose {chips}.",
  "dice.youEven": "You break even.",
  // One of two or three buttons in a row: about 10 letters. Take my bets back.
  "dice.clear": "Clear",
  // One of two or three buttons in a row: about 10 letters. Bet as last time.
  "dice.repeat": "Repeat",
  // One of two or three buttons in a row: about 10 letters.
  "dice.ready": "Ready",
  // One of two or three buttons in a row: about 10 letters. Bet nothing.
  "dice.pass": "Pass",
  "dice.change": "Change my bets",
  "dice.lock": "Lock the bets",
  "dice.refill": { one: "Take {count} free chip", other: "Take {count} free chips" },
  "dice.mainFirst": "Bet on Lo, In or Hi first.",
  "dice.twoOfThree": "You may hold two of Lo, In and Hi. All three together could not lose.",
  "dice.closed": "Closed",
  "dice.atLimit": "{count} is the limit on that spot.",
  "dice.tooFew": "Too few chips for that.",
  // Under a name: about 10 letters.
  "dice.role.ready": "ready",
  "ending.by.dice": "Furthest up wins.",
  "feat.best-win": "Big win",
  "feat.best-win.what": "+{score} in one round",
  "feat.long-shot": "Long shot",
  "feat.long-shot.what": "A win at {score}:1",
  "feat.win-run": "On a roll",
  "feat.win-run.what": { one: "{count} win running", other: "{count} wins running" },
  "menu.finish": "End the game",
  "totals.chips": "Chips",
  // A column: chips won or lost.
  "totals.standing": "Up or down",
  "totals.bank": "The bank: {standing}. Chips are free play money.",
  "rules.dice.roll": "Two white dice and a red one are rolled. Bet on where the red one lands.",
  "rules.dice.pays": "3:1 wins three chips for each one staked, and the stake comes back.",
  "rules.dice.ties.return": "If red matches a white, bets on Lo, In and Hi go back.",
  "rules.dice.ties.ride": "If red matches a white, bets on Lo, In and Hi stay for the next roll.",
  "rules.dice.sides": "Side bets need a bet on Lo, In or Hi. They win or lose on a tie too.",
  "rules.dice.end": "Whoever is furthest up at the end wins.",
  // A column heading: a noun.
  "rules.spot": "Bet",
  "rules.when": "Wins when",
  // A column heading: the payout.
  "rules.pays": "Pays",
  "refused.BETS_LOCKED": "Bets are locked.",
  "refused.NO_BETS": "Nobody has bet.",
  "refused.OTHERS_BETTING": "Others are still betting.",
  "refused.SURE_WIN": "Those bets together could not lose, so the table does not take them.",
  "refused.TOO_MANY_CHANGES": "Your bets have changed too often in this round.",
  "refused.THROWN_ALREADY": "The dice have been thrown.",
};
