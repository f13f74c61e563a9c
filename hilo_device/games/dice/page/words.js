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
  // Read aloud. {count} is chips, which a tie has locked on the mat.
  "dice.spot.riding": "Riding and locked: {count}.",
  // Read aloud. {count} is chips.
  "dice.spot.adds": "A tap adds {count}.",
  // Read aloud. {count} is chips.
  "dice.spot.takes": "A tap takes back {count}.",
  // As "Hi: red above both whites."
  "dice.winsWhen": "{spot}: {when}.",
  // On a spot: this stake would win that many chips. About 13 letters.
  "dice.payout": "Bet {stake}, win {wins}",
  // On a small spot: the payout. About 7 letters.
  "dice.pays": "{wins} to {staked}",
  // On a spot: about 12 letters.
  "dice.chance": "{number}% chance",
  // On chips that a tie has locked on the mat: about 10 letters.
  "dice.rides": "{count} riding",
  // Beside a bet that a tie has returned. {count} is chips.
  "dice.back": "{count} back",
  "dice.bets": { one: "{count} bet", other: "{count} bets" },
  // Read aloud: a button.
  "dice.lower": "Lower the bet on {spot}",
  // Read aloud: a button.
  "dice.takeBack": "Take chips back",
  // A headline: about 22 letters.
  "dice.tapToLower": "Tap a bet to lower it",
  "dice.nothingThere": "You have no chips on that spot.",
  "dice.ridingStays": "Riding chips are locked until the next roll.",
  // {spots} is a list, as "Odd, Even".
  "dice.notRepeated": "Not repeated: {spots}.",
  // About 45 letters.
  "dice.tip.bet": "Where will red land? Tap Lo, In or Hi.",
  // {done} is "Ready", the button that it points at: two lines of about 10 letters.
  "dice.tip.ready": "Then tap {done}",
  // About 36 letters.
  "dice.holdToClear": "Hold a bet to take it all back.",
  "dice.lesson.bet": "Put chips on Lo, In or Hi.",
  "dice.lesson.roll": "Two white dice and one red are rolled.",
  "dice.lesson.red": "Is red above, between or below the whites?",
  "dice.lesson.win": "Bet right and win chips. The biggest profit wins.",
  // Each tap bets {count} chips.
  "dice.chip": "Bet {count} a tap",
  "dice.round": "Round {number}",
  "dice.roundOf": "Round {number} of {rounds}",
  "dice.bet": "Place your bets",
  // {chips} is as "3 chips". If it would need a case, put it after a colon.
  "dice.purse": "You have {chips}.",
  // {chips} is as "3 chips". {count} more are locked on the mat by a tie.
  "dice.purseAndRiding": "You have {chips}, and {count} riding.",
  // A headline: about 22 letters.
  "dice.lastBets": "Last round: bet!",
  "dice.waitingFor": "Waiting for {names}.",
  "dice.hasBank": "{name} has the bank.",
  // A headline: about 22 letters.
  "dice.youBank": "You have the bank",
  "dice.bankerPays": "You throw, pay and collect.",
  // A headline: throw the dice. About 22 letters.
  "dice.youThrow": "Your throw!",
  "dice.throws": "{name} throws.",
  // A headline, for the banker.
  "dice.bankWon": "Your bank wins!",
  // A headline, for the banker.
  "dice.bankLost": "Your bank pays",
  // Under a name: about 10 letters.
  "dice.role.bank": "bank",
  "dice.youAreReady": "You are ready",
  "dice.allIn": "All bets in?",
  "dice.noBets": "No bets yet",
  "dice.locked": "Bets are locked",
  "dice.throw": "Anyone may throw the table's dice.",
  "dice.anyoneRolls": "Anyone may roll.",
  "dice.keying": "Enter the roll with the table's buttons.",
  "dice.throwAgain": "Throw all three again",
  "dice.early.THROWN_TOO_EARLY": "Too early: throw again",
  "dice.early.BETS_OPEN": "Lock the bets first",
  "dice.rolling": "Rolling…",
  "dice.readerGone": "The dice reader is not connected.",
  // {state} is as "a die is not flat".
  "dice.reader": "Dice: {state}",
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
  "dice.youRide": "Your bet rides.",
  "dice.youGetBack": "Your bet comes back.",
  // A headline: this round, not the game.
  "dice.won": "You win!",
  // A headline: this round, not the game.
  "dice.lost": "Not this time",
  "dice.tie.return": "A tie: red matches a white. Lo, In and Hi go back.",
  "dice.tie.ride": "A tie: red matches a white. Lo, In and Hi stay for the next roll.",
  // {chips} is as "3 chips". If it would need a case, put it after a colon.
  "dice.youLead": "You lead, with {chips}",
  // {chips} is as "3 chips".
  "dice.place": "Place {place} of {seats} · {chips}",
  "dice.ended.rounds": "That was the last round.",
  "dice.ended.early": "The game was ended here.",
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
  "dice.sidesWentBack": "Your side bets came back too: they need a bet on Lo, In or Hi.",
  // Free chips are taken off the result. About 36 letters.
  "dice.refillCounts": "Refills count against you.",
  "dice.twoOfThree": "You may hold two of Lo, In and Hi. All three together could not lose.",
  // On the third of Lo, In and Hi: about 24 letters, on two lines.
  "dice.closed": "Only two of these three",
  "dice.atLimit": "{count} is the limit on that spot.",
  "dice.tooFew": "Too few chips for that.",
  // Under a name: about 10 letters.
  "dice.role.ready": "ready",
  // Under a name: about 12 letters. {standing} is as "−100": chips won or lost, less refills.
  "dice.role.overall": "{standing} in all",
  "ending.by.dice": "The biggest profit wins. Refills are taken off it.",
  // {names} is one name or several.
  "ending.unplaced.dice": "Not ranked: {names} (made no bet, or skipped a turn as banker).",
  "feat.best-win": "Big win",
  "feat.best-win.what": "+{score} in one round",
  "feat.long-shot": "Long shot",
  "feat.long-shot.what": "A win at {score}:1",
  "feat.win-run": "On a roll",
  "feat.win-run.what": { one: "{count} win in a row", other: "{count} wins in a row" },
  "totals.chips": "Chips",
  // A column: chips won or lost.
  "totals.standing": "Profit",
  "totals.bank": "The bank: {standing}. Chips are free play money.",
  "presence.cost.dice": "Your chips are kept. Only those who have bet can win.",
  "rules.dice.roll": "Two white dice and a red one are rolled. Bet on where the red one lands.",
  "rules.dice.lower":
    "Tap a spot to add a chip. Drag off it to take one back, or hold it to take all.",
  "rules.dice.pays": "At 3 to 1, you win three chips for each one you bet, and keep your bet.",
  "rules.dice.ties.return": "If red matches a white, bets on Lo, In and Hi go back.",
  "rules.dice.ties.ride": "If red matches a white, bets on Lo, In and Hi stay for the next roll.",
  "rules.dice.sides": "Side bets need a bet on Lo, In or Hi. They win or lose on a tie too.",
  "rules.dice.bank":
    "Players take turns as the banker, who throws, pays and collects, and does not bet.",
  "rules.dice.end": "Whoever has the biggest profit at the end wins.",
  // A column heading: a noun.
  "rules.spot": "Bet",
  "rules.when": "Wins when",
  // A column heading: the payout.
  "rules.pays": "Pays",
  "refused.BETS_LOCKED": "Bets are locked.",
  "refused.BANKER_DOES_NOT_BET": "The banker does not bet.",
  "refused.BANKER_THROWS": "The banker throws.",
  "refused.TOO_FEW_TO_BANK":
    "Taking turns at the bank needs two seats. Add a bot, or let the table bank.",
  "refused.NO_BETS": "Nobody has bet.",
  "refused.OTHERS_BETTING": "Others are still betting.",
  "refused.SURE_WIN": "Those bets together could not lose, so the table does not take them.",
  "refused.TOO_MANY_CHANGES": "Your bets have changed too often in this round.",
  "refused.THROWN_ALREADY": "The dice have been thrown.",
};
