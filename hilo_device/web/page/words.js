// The words that all games share. Fields are in braces. An entry with `one` and `other` goes by
// {count}. A comment above an entry is a note for translators. In this file's place the server
// sends these words and every game's, in the browser's language: see web/page_words.py.

export const LANGUAGE = "en";
export const LANGUAGES = { en: "English" };

// Keys that begin with these reuse the translations of the table's own screens.
export const AS_ON_THE_TABLE = ["language", "rank", "symbol"];

export const WORDS = {
  title: "Hi-Lo Table",
  // Between the names of a list. Keep the space.
  comma: ", ",
  back: "Back",
  // A button in the top bar: about 8 letters.
  menu: "Menu",
  // A button in the top bar: about 10 letters.
  undo: "Undo",
  // A tag beside the reader's own name.
  you: "you",
  bot: "bot",
  // A button that asks for a second tap.
  sure: "Sure? Tap again",
  seats: "Seats",
  language: "Language",
  noScript: "This page needs JavaScript. The table's buttons play without it.",
  "symbol.0": "Heart",
  "symbol.1": "Fish",
  "symbol.2": "Sun",
  "symbol.3": "Crown",
  "symbol.4": "Tree",
  "symbol.5": "Bolt",
  "symbol.6": "Gem",
  "symbol.7": "Moon",

  "status.connecting": "Looking for the table…",
  "status.connecting.help": "Is this phone on the table's Wi-Fi? If so, try with mobile data off.",
  "status.blocked": "This browser blocks the connection",
  "status.blocked.help": "Turn off iCloud Private Relay or any VPN, or try another browser.",
  "status.code": "Scan the table's code",
  "status.code.help": "Or type the five letters beside it. The code changes with each new group.",
  "status.last-group": "A new group has the table",
  "status.last-group.help": "To play with them, scan the table's new code.",
  "status.barred": "This phone was blocked",
  "status.barred.help": "If that was a mistake, choose Phones, then New code, in the table's menu.",
  "status.tries": "Too many wrong codes",
  "status.tries.help": "Wait a minute, and scan the table's code again.",
  "status.full": "Too many pages are open",
  "status.full.help": "This one gets in when another closes.",
  "status.cookies": "This page needs its cookie",
  "status.cookies.help": "That is how the table keeps your seat. Allow cookies, and reload.",
  "code.wrong": "That is not this table's code. Check it, or scan again.",
  "code.mistyped": "That address is not quite right. Check the code.",
  "code.label": "Code",
  // A button: open the page with this code.
  "code.open": "Open",
  reconnecting: "Reconnecting… Your seat is kept.",
  paused: "The game has been waiting.",
  goOn: "Go on",
  yourTurn: "It is your turn",
  // A button that closes a result, when the reader must move next.
  "reveal.yourTurn": "Go on: your turn",
  // {result} is an older result, such as "You win +5".
  "reveal.earlier": "Before that: {result}",

  "join.title": "Take a seat",
  "join.name": "Your name",
  "join.blank": "Type a name, so the others know you.",
  "rename.save": "Save name",
  "join.sit": "Sit down",
  "join.withThem": "Join these people",
  "join.newGroup": "We are a new group",
  "join.newGroup.help": "A new group ends the last group's game and clears its seats.",
  "join.takeOver": "Or take over a seat",
  // Take the seat that has this name.
  "join.takeOver.seat": "Take over {name}",
  "join.watch": "Just watch",
  "join.waiting": "You sit down when this turn ends",
  "seat.asked": "You asked for a seat: {name}. Say yes in the table's menu, or ask the host.",
  // A button: stop waiting for a seat.
  "seat.withdraw": "Never mind",
  "seat.give": "A phone asks for a seat: {name}. Allow it?",
  "seat.atTheTable": "A phone asks for a seat: {name}. Only the table's buttons can allow it.",
  "seat.yes": "Allow",
  "seat.no": "Refuse",
  "host.end": "End the game",
  "join.full": "All eight seats are taken.",

  noPage: "This game is played at the table's buttons.",

  "lobby.choose": "Choose a game",
  "lobby.choose.help": "Others can scan the code, and join at any time.",
  "lobby.waiting": "{name} is choosing a game",
  "lobby.learn": "While you wait, see how a turn goes.",
  // A tag: this player chooses the game.
  "lobby.host": "host",
  "lobby.empty": "Scan to play",
  "lobby.remove": "Remove {name}",
  "lobby.addSeat": "Add a player with no phone",
  // A tag: this seat plays on the table's buttons.
  "lobby.atButtons": "buttons",
  "lobby.bots": "Bots",
  // A button beside Start, which scrolls down to the game's settings: about 10 letters.
  "lobby.options": "Options",
  "lobby.start": "Start {game}",

  "rank.1": "Ace",
  "rank.2": "Two",
  "rank.3": "Three",
  "rank.4": "Four",
  "rank.5": "Five",
  "rank.6": "Six",
  "rank.7": "Seven",
  "rank.8": "Eight",
  "rank.9": "Nine",
  "rank.10": "Ten",
  "rank.11": "Jack",
  "rank.12": "Queen",
  "rank.13": "King",
  "sign.1": "A",
  "sign.11": "J",
  "sign.12": "Q",
  "sign.13": "K",
  chips: { one: "{count} chip", other: "{count} chips" },
  percent: "{number}%",
  faces: "White {first} and {second}, red {red}",

  // One name.
  "ending.wins": "{names} wins!",
  // Several names.
  "ending.win": "{names} win!",
  "ending.youWin": "That's you. Well played!",
  "ending.yourPlace": "Your place: {place} of {count}",
  "ending.over": "Game over",
  "ending.stopped": "It was stopped early, so nobody wins.",
  "ending.again": "Play again",
  "ending.rematch": "Rematch",
  "ending.newGame": "New game",
  "ending.waiting": "{name} can start the next game.",
  // {names} is one name or several, here and below.
  "ending.missing": "Not here for the next game: {names}.",
  "ending.unplaced": "Not ranked: {names} (missed part of the game).",
  "ending.record": "New house record!",
  "ending.award": "{title}: {what}",

  "menu.back": "Back to the game",
  "menu.totals": "Totals",
  "menu.rules": "How to play",
  "menu.rename": "Change your name",
  "menu.sound": "Sound on this phone",
  "menu.buzz": "Vibration",
  "menu.on": "on",
  "menu.off": "off",
  "menu.board": "Show the board on this screen",
  // Column headings, here and below: about 8 letters.
  "totals.who": "Seat",

  // A button that offers faces to send to the other players.
  react: "React",
  // What each face says, for a screen reader.
  "reaction.laugh": "Ha ha!",
  "reaction.wow": "Wow!",
  "reaction.cool": "Nice!",
  "reaction.think": "Hmm…",
  "reaction.cry": "Oh no!",

  "board.scan": "Scan to join",
  "board.wifi": "First join the Wi-Fi",
  "board.network": "{name}, password {password}",
  "news.undo": "A move was taken back.",
  "presence.break": "Take a break",
  "presence.leave": "Leave the game",
  "presence.cost": "Your score is kept, and you can come back.",
  "presence.rule": "If your page is closed, play soon goes on without you.",
  "presence.onBreak": "You are on a break.",
  "presence.back": "I'm back",
  "presence.noPhone": "No phone: {names}.",
  "presence.goesOn": "Play goes on in {seconds} s.",
  "presence.needed": "Play waits until someone comes back or joins.",
  "presence.hurry": "The others are waiting, and may go on without you.",
  "presence.slow": "Still waiting for {name}.",
  // A button beside "Still waiting for Ann."
  "presence.without": "Go on without them",
  // Under a seat's name, where there is little room.
  "presence.tag.break": "on a break",
  "presence.tag.asleep": "away",
  "presence.tag.gone": "has left",

  refused: "That cannot be done now.",
  "refused.AWAY": "You are on a break.",
  "refused.TOO_LATE": "Too late: the game has moved on.",
  "refused.NO_SUCH_SEAT": "That seat has gone.",
  "refused.NOT_YOUR_SEAT": "That is another player's move or seat.",
  "refused.AGAINST_THE_RULES": "That is against the rules.",
  "refused.TABLE_FULL": "The table is full: eight seats at most.",
  "refused.NOT_HOST": "Only the host or the table's buttons can do that.",
  "refused.GROUP_IS_HERE":
    "The last group may still be here. Ask them, or use the table's buttons.",
  "refused.TOO_OFTEN": "Too often. Wait a minute.",
  "refused.TOO_OFTEN_THIS_GAME": "Too often for one game. Use the table's buttons.",
  "refused.TOO_MANY_PEOPLE": "Too many people have sat in this game. Wait for the next.",
  "refused.ASKED_ALREADY": "Another phone has asked for that seat.",
  "refused.TOO_FEW_SEATS": "Too few players would be left.",
  "refused.HAD_ANOTHER_SEAT": "This phone had another seat in this game. Use that, or the buttons.",
  "refused.NAME_TAKEN": "That name is taken. If the seat is yours, free it in the table's menu.",
  "standings.title": "Standings",
  "standings.help": "A point for each person beaten. Tap a name for that player's results.",
  "standings.group": "This group",
  "standings.night": "Tonight",
  // The ranking of the regulars over recent weeks.
  "standings.ladder": "Recent weeks",
  "standings.recent": "Points in recent weeks",
  "standings.points": { one: "{count} point", other: "{count} points" },
  "standings.lead": "In the lead: {names}.",
  "regular.nights": "Nights",
  "regular.wins": "Games won",
  "regular.titles": "Times champion",
  "initials.ask": "That is a record! Add up to three initials.",
  "initials.sign": "Save",
  "initials.skip": "Skip",
  "refused.NAME_STRUCK": "That name is banned here. Choose another.",
  "refused.BAD_NAME": "A name is up to 40 letters, with no hidden characters.",
  "refused.WRONG_CODE": "The table's code has changed.",
};
