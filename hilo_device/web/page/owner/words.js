// Every word of the owner's page that the table does not send. It is written as ../words.js is.

export const LANGUAGE = "en";
export const LANGUAGES = { en: "English" };

// Keys that begin with these reuse the translations of the table's own screens.
export const AS_ON_THE_TABLE = ["language"];

export const WORDS = {
  title: "Hi-Lo Table",
  pageTitle: "Hi-Lo Table: the owner's page",
  noScript: "This page needs JavaScript. The owner's menu on the table works without it.",
  language: "Language",
  // Until the page closes. In the top bar: about 12 letters.
  minutesLeft: "{count} min left",
  close: "Close",
  "close.sure": "A setting is not saved. Close all the same?",
  closing: "This page closes in {count} min. A new code from the table opens it again.",
  dismiss: "OK",
  "offline.old": "What you see may be out of date.",
  offline: "The table is not answering.",
  notTaken: "That did not work. Try again.",
  opening: "Opening…",
  closed: "The owner's page is closed",
  "closed.time": "Its time ran out.",
  "closed.owner": "You closed it.",
  "closed.table": "Someone at the table closed it, asked for a new code, or restarted the table.",
  // GUESS is printed on a button. Owner and Owner's page are items of the table's menus.
  "closed.help":
    "On the table, hold GUESS, and choose Owner and then Owner's page. Scan the code there.",
  "code.label": "Or type the code",
  "code.wrong": "That code is wrong, used or too old.",
  "code.open": "Open",
  // Five tabs share a phone's width: at most 9 letters each. These are evenings at the bar.
  "tab.nights": "Nights",
  // A tab: at most 9 letters.
  "tab.settings": "Settings",
  // A tab, of best scores: at most 9 letters.
  "tab.records": "Records",
  // A tab, of the table's faults and tests: at most 9 letters.
  "tab.health": "Health",
  // A tab: at most 9 letters.
  "tab.data": "Data",
  // Read aloud after a tab that needs attention.
  "tab.alert": "needs attention",
  "mark.good": "Good",
  "mark.bad": "Fault",
  "mark.open": "Untested",

  "nights.tonight": "Tonight",
  // Three figures share a row: about 9 letters each.
  "nights.games": "Games",
  "nights.groups": "Groups",
  // Players who had also played on an earlier night: about 9 letters.
  "nights.cameBack": "Returning",
  "nights.players": "Players",
  // The busiest hour: about 9 letters.
  "nights.busiest": "Peak hour",
  "nights.inPlay": "A game is on. It is counted when it ends.",
  "nights.inPlay.earlier": "A game is on. It was counted in the night in which it began.",
  "nights.new": "Start a new night",
  "nights.new.sure":
    "Start a new night? This resets tonight's statistics and records, and everyone's sip count.",
  "nights.new.game": "The game in play goes on, and is counted in the night that ends.",
  "nights.last": "Last night",
  "nights.leftOpen": "The date is not set, so this night lasts until a new group or a new night.",
  "nights.champion": "Champion",
  "nights.leads": "In the lead",
  "nights.noFaults": "No faults were seen.",
  "nights.weeks": "Compared with the same day in earlier weeks",
  "nights.before": "Compared with earlier nights",
  "nights.past": "Past nights",
  "nights.none": "None yet. A night ends after six idle hours.",
  "nights.each": "Games each night",
  "nights.byHour": "Games by the hour",
  "nights.allByHour": {
    one: "Games by the hour, over {count} night",
    other: "Games by the hour, over {count} nights",
  },
  "nights.gameCount": { one: "{count} game", other: "{count} games" },
  "nights.playerCount": { one: "{count} player", other: "{count} players" },
  "nights.undated": {
    one: "Not shown: {count} game played while the date was not set.",
    other: "Not shown: {count} games played while the date was not set.",
  },

  "settings.help":
    "A change is saved when you leave its field. Sip limit, Points only and Coach apply at once, even to a game in play. Other rules apply from the next game.",
  "settings.unsaved": "Not saved yet",
  "settings.saving": "Saving…",
  "settings.inForce": "Saved value: {value}",
  "settings.retry": "Try again",
  // A button: drop what was typed, and show the table's value again.
  "settings.discard": "Discard",
  "settings.saved": "Saved",
  "settings.notSaved": "Not saved: {mistake}",

  "records.none": "No records yet.",
  // A button: remove a name from the house records. About 9 letters.
  "records.strike": "Ban",
  "records.strike.name": "Ban {name}",
  "records.strike.sure":
    "Ban {name}? Nobody can use the name, and its points and records are erased for good.",
  // A button: remove a name, which may come back. About 9 letters.
  "records.forget": "Forget",
  "records.forget.name": "Forget {name}",
  "records.forget.sure": "Forget {name}? Its points and records are erased for good.",
  // A button: allow a banned name again. About 9 letters.
  "records.allow": "Allow",
  "records.allow.name": "Allow {name}",
  "records.allow.sure": "Allow {name}? Its points and records do not come back.",
  "names.title": "Names",
  "names.help": "Up to {most} names that have played. Earlier games keep every name until a wipe.",
  "names.struck": "Banned names",

  "health.now": "Faults now",
  "health.noFault": "The table reports no fault",
  "health.selfTest": "Self-test",
  "health.mock": "These are the simulator's mock parts.",
  "health.playGoesOn": "Play goes on while it runs.",
  "health.run": "Run the self-test",
  "health.running": "Testing…",
  "health.faults": "Faults",
  "health.working": "Working",
  "health.byHand": "To try by hand, with Self-test in the owner's menu",
  "health.skipped": "Not tested",
  camera: "Camera",
  "camera.aim": "Aim the camera",
  "camera.help": "Put the three dice in the tray, and move the camera until every line has a tick.",
  "camera.view": "The camera's view, with the dice that it sees ringed",
  "camera.waiting": "Waiting for a picture. If none comes, check the camera's cable.",
  "camera.show": "Show the live view",
  "camera.stop": "Stop the live view",
  fairness: "Are the dice fair?",
  "fairness.help": "The test needs at least 30 rolls, and a few hundred to be reliable.",
  "fairness.count": "Count every roll",
  "fairness.counting": "Counting…",
  "fairness.none": "No dice have been rolled yet.",
  "fairness.rolls": { one: "{source}: {count} roll", other: "{source}: {count} rolls" },
  "verdict.too few rolls": "too few rolls",
  // The two white dice cannot be told apart, so they are tested as one.
  "verdict.judged together": "see Both whites",
  "verdict.suspect": "may be biased",
  "verdict.looks fair": "looks fair",
  "source.table": "The table's own rolls",
  "source.firmware": "The electronic dice",
  "source.sensed": "Dice read by a sensor or camera",
  "source.keyed": "Rolls entered by hand",
  // The first white die.
  "die.white_1": "First white",
  "die.white_2": "Second white",
  "die.whites": "Both whites",
  // The red die.
  "die.red": "Red",

  date: "The date",
  "date.missing": "The date is not set.",
  "date.goSet": "Set it",
  "date.none": "Not set",
  "date.help":
    "Until it is set, games are saved with no date, and are left out of Games by the hour.",
  "date.set": "Set it from this phone",
  "zone.differs": "The table's time zone is {table}, and this phone's is {phone}. Which is right?",
  "zone.fixed":
    "The table cannot tell where this phone is, and {zone} has no summer time. For that, type a time zone such as Europe/London under Settings.",
  "zone.keep": "Keep {zone}",
  "zone.take": "Use {zone}",
  "zone.dateOnly": "Set only the date",
  files: "Downloads",
  "files.workbook": "Spreadsheet",
  "files.workbook.help": "Nights, games and turns, for Excel or LibreOffice",
  "files.games": "CSV file",
  "files.games.help": "Every turn and bet, in one list",
  // Logs of games, not best scores.
  "files.records": "Game records",
  "files.records.help": "One game per line, for other programs",
  "files.backup": "Backup",
  // The card is an SD card.
  "files.backup.help": "Restores this table on a new SD card. Keep it private",
  "files.making": "Getting it ready…",
  "files.link": "Not downloading? Tap here",
  upgrade: "Upgrade",
  "upgrade.running": "This is version {version}",
  "upgrade.choose": "Choose an upgrade file",
  "upgrade.sending": "Sending: {percent}%. Keep this page open.",
  "upgrade.stopped": "The file did not arrive. Move nearer the table, and choose it again.",
  "upgrade.restarting": "The table is restarting. Its own screen will say how the upgrade went.",
  "upgrade.atTable": "Now say yes on the table's own screen. If it is not asking, tap again.",
};
