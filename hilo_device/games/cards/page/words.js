// Hi-Lo's words on a phone. They are written as web/page/words.js is, and sent with it.

// Keys that begin with these reuse the translations of the table's own screens.
export const AS_ON_THE_TABLE = ["feat"];

export const WORDS = {
  "lobby.dealer": "First dealer",
  "lobby.random": "Random",
  "lobby.alone": "On your own, you play against two bots.",
  "game.cards": "Hi-Lo",
  "game.cards.help": "Guess the dealer's hidden card",
  sips: { one: "{count} sip", other: "{count} sips" },
  points: { one: "{count} point", other: "{count} points" },
  both: "{sips} and {points}",
  "cards.piles": "The piles",
  // Read aloud: {count} cards of this rank are still in the deck.
  "cards.pile": "{rank}, {count} left",
  "cards.pile.closed": "{rank}, closed",
  // {pile} is as "Queen, 3 left".
  "cards.pile.out": "{pile}, ruled out",
  "cards.pile.coach": "{pile}, {chance}% chance",
  "cards.pile.best": "{pile}, {chance}% chance, the best guess",
  "cards.left": { one: "{count} card left", other: "{count} cards left" },
  "cards.guess.you": "Your guess",
  "cards.guess": "{name} guesses",
  // {rank} is as "Queen", and cannot change its case.
  "cards.higher.you": "Higher than {rank}!",
  // {rank} is as "Queen", and cannot change its case.
  "cards.lower.you": "Lower than {rank}!",
  "cards.higher": "{name}: higher than {rank}",
  "cards.lower": "{name}: lower than {rank}",
  "cards.again": "Guess again.",
  "cards.tap": "Tap a pile.",
  "cards.atRisk": "Miss, and become the dealer!",
  "cards.call": "Call the card in secret: tap a pile.",
  // To call is to predict the card in secret, when it is not your turn.
  "cards.called": "You have called {rank}.",
  // A noun, on the pile that you called: at most 6 letters.
  "cards.called.mark": "call",
  // A noun, on the pile that was guessed: at most 6 letters.
  "cards.guessed.mark": "guess",
  "cards.youDeal": "You deal.",
  "cards.youDeal.look": "You deal. Look, and bluff out loud.",
  "cards.deals": "{name} deals.",
  "cards.layOut": "Lay out one card of each rank. {name} shuffles the rest, and draws.",
  "cards.shuffle": "{name} shuffles all 52 cards, and draws.",
  // {rank} is as "Queen", and cannot change its case.
  "cards.says": "{name} says {rank}",
  "cards.youSaid": "You said {rank}",
  "cards.answer": "Is your card higher or lower?",
  "cards.answers": "{name} is answering.",
  // {count} is seconds.
  "cards.countdown": "The table answers in {count}",
  "cards.show": "Tap your card's pile.",
  "cards.redraw": "I can't pick my card",
  // On the back of the dealer's card: about 15 letters.
  "cards.hold": "Hold to see",
  "cards.hidden": "The hidden card",
  // One of two or three buttons in a row: about 10 letters.
  "cards.said.lower": "Lower",
  // One of two or three buttons in a row: about 10 letters.
  "cards.said.right": "Correct",
  // One of two or three buttons in a row: about 10 letters.
  "cards.said.higher": "Higher",
  "cards.tip.guess": "Tap your guess. The middle is a good start.",
  "cards.tip.call": "Play along: tap the card that you expect.",
  "cards.tip.look": "Only you may look. Hide your phone!",
  // Over who would owe how much: about 12 letters.
  "cards.stake.hit": "If right",
  // Over who would owe how much: about 12 letters.
  "cards.stake.miss": "If wrong",
  // Under "1–12 sips": the guesser would also take the deck. About 10 letters.
  "cards.stake.deck": "+ the deck",
  "cards.misses": "Misses in a row: {misses} of {most}",
  // Before a cross for each wrong turn in a row: about 7 letters.
  "cards.misses.short": "Misses",
  "cards.youHit": "You got it!",
  "cards.youHit.first": "First guess!",
  "cards.misses.name": "{name} misses!",
  "cards.missedBy": "Missed by {count}",
  // A figure such as "4 sips" follows. {rank} is as "Queen", and cannot change its case.
  "cards.why.miss": "You said {rank}, so you owe the difference:",
  // A figure such as "4 sips" follows.
  "cards.why.hit": "You deal, so you owe the card's rank:",
  // A figure such as "4 sips" follows.
  "cards.why.fixed": "You deal, so you pay for the hit:",
  // A figure such as "4 sips" follows.
  "cards.why.gaveUp": "You owe the sum of the cards left:",
  "cards.youTakeDeck": "You take the deck.",
  "cards.youPassDeck": "You pass the deck!",
  "cards.youCalledIt": "You called it!",
  // {rank} is as "Queen", and cannot change its case.
  "cards.wrongCall": "Your call, {rank}, was wrong.",
  // {owed} is as "3 sips".
  "cards.standing": "Place {place} of {of} · {owed} in all",
  // {owed} is as "3 sips".
  "cards.standing.few": "Place {place} of the {of} who can win · {owed} in all",
  // {owed} is as "3 sips".
  "cards.standing.alone": "Only you can still win · {owed} in all",
  // {owed} is as "3 sips".
  "cards.standing.out": "Not ranked, as you joined late or skipped turns · {owed} in all",
  "cards.gaveUp": "{name} gives up",
  "cards.ended.last": "That was the last card.",
  "cards.ended.gaveUp": "{name} gives up, and shows the cards left.",
  "cards.ended.mercy": "Mercy for {name}: the cards left do not count.",
  "cards.lesson.guess": "The dealer hides a card. Guess its rank.",
  "cards.lesson.answer": "Wrong? You hear higher or lower, and guess again.",
  "cards.lesson.hit": "Right: the dealer owes the card's rank.",
  "cards.lesson.miss": "Wrong twice: you owe the difference. Lowest total wins.",
  "cards.was": "Last card: {rank}.",
  "cards.hit": "{name} hits!",
  // {owed} is as "3 sips" or "3 points". If it would need a case, put it after a colon.
  "cards.drinks": "{name} drinks {owed}.",
  // {owed} is as "3 sips" or "3 points". If it would need a case, put it after a colon.
  "cards.takes": "{name} takes {owed}.",
  "cards.nowDeals": "{name} now deals.",
  "cards.calledBy": "Called by {names}.",
  "cards.stuck": "{name} is stuck with the deck",
  "cards.stuck.you": "You are stuck with the deck",
  "cards.stuck.why": "No guesser can miss now.",
  "cards.playOn": "Play on",
  // Show the card and give up. {sum} is a number.
  "cards.giveUp": "Show and owe {sum}",
  // Give up, and owe nothing.
  "cards.mercy": "Mercy",
  // Under a name: about 10 letters.
  "cards.role.dealer": "deals",
  // Under a name: about 10 letters.
  "cards.role.guesser": "guesses",
  // Under a name: about 10 letters.
  "cards.role.caller": "has called",
  // {names} is one name or several.
  "ending.unplaced.cards": "Not ranked: {names} (joined late or skipped turns).",
  "ending.by.cards": "Lowest total wins.",
  "feat.hit-run": "Hot streak",
  "feat.hit-run.what": { one: "{count} hit in a row", other: "{count} hits in a row" },
  "feat.first-guesses": "Mind reader",
  "feat.first-guesses.what": { one: "{count} first-guess hit", other: "{count} first-guess hits" },
  "feat.hits": "Sharp eye",
  "feat.hits.what": { one: "{count} hit in a game", other: "{count} hits in a game" },
  "feat.near-misses": "So close",
  "feat.near-misses.what": { one: "{count} miss by one", other: "{count} misses by one" },
  "feat.long-odds": "Against the odds",
  "feat.long-odds.what": "A 1 in {score} chance",
  "feat.opening-hits": "Flying start",
  "feat.opening-hits.what": "{score} hits in the first 4",
  "feat.calls": "Good call",
  "feat.calls.what": { one: "{count} right call", other: "{count} right calls" },
  "presence.cost.cards":
    "Your total is kept. Skip more than two of your turns, and you cannot win.",
  "menu.coach": "Coach: show each pile's chance",
  "menu.points": "Play for points, not sips",
  "menu.giveUp": "Give up, and owe {sum}",
  "totals.sips": "Sips",
  "totals.points": "Points",
  // A column: right secret predictions.
  "totals.calls": "Calls",
  "totals.capped": "{name} has reached the sip limit, and now plays for points.",
  "rules.cards.turn":
    "The dealer holds a hidden card. Guess its rank. If you are wrong you hear higher or lower, and guess once more.",
  "rules.cards.hit": "A hit costs the dealer the card's rank: Ace is 1, and King 13.",
  "rules.cards.fixedHit": "A hit costs the dealer {first}, or {second} on the second guess.",
  "rules.cards.miss": "A miss costs you the distance from your second guess to the card.",
  "rules.cards.passes.guesser": {
    one: "After {count} miss, the last guesser takes the deck.",
    other: "After {count} misses in a row, the last guesser takes the deck.",
  },
  "rules.cards.passes.left": {
    one: "After {count} miss, the deck goes to the dealer's left.",
    other: "After {count} misses in a row, the deck goes to the dealer's left.",
  },
  "rules.cards.look":
    "The dealer may look at the card at once, and bluff. The answer is always true.",
  "rules.cards.sip":
    "A sip is 1 oz (30 ml) of beer. A game comes to about 150 sips for the whole table, or 12 beers, and a quick game to about 40. Anyone may play for points instead.",
  "rules.cards.end": "The dots on a pile are its cards still in the deck. Lowest total wins.",
  "rules.cards.call":
    "When it is not your turn, call the card in secret. Right calls are scored separately.",

  "news.bluff": "Nice try! Only the true answer counts.",
  "news.fresh-card": "The dealer shuffles the card back in, and draws another.",
  "refused.NO_SUCH_CARD": "No such card is left. Look again, or recount at the table.",
};
