// The page: which scene the view calls for, and what becomes of a move.

import { Connection } from "./connection.js";
import { cue } from "./cues.js";
import { patch } from "./dom.js";
import { ending } from "./ending.js";
import { FEATURES } from "./features.js";
import { frame } from "./frame.js";
import { GAMES } from "./games.js";
import { join, outside } from "./join.js";
import { lobby } from "./lobby.js";
import { sheet } from "./menu.js";
import { closeReveal, revealScene, startReveal } from "./reveal.js";
import { lookUp, say } from "./say.js";
import { recall, remember } from "./stored.js";
import { watchButtons } from "./taps.js";
import { LANGUAGE } from "./words.js";

const DOUBLE_TAP = 350; // after a move, so that a second tap cannot land on the next screen
const SMALLEST_BOARD = 50; // percent of its usual size
const TOAST_STAYS = 4000;

const [, boardPath, code = ""] = /^(\/board)?\/?(\w*)/.exec(location.pathname) ?? [];
const isBoard = Boolean(boardPath);
const root = /** @type {HTMLElement} */ (document.getElementById("page"));
document.documentElement.classList.toggle("board", isBoard);

/** @type {Local} */
const local = {
  name: recall("name", ""), // so that a phone which lost its seat while asleep sits with one tap
  nameMissing: false,
  watching: isBoard,
  sheet: null,
  confirming: null,
  settingUp: false,
  game: Object.keys(GAMES)[0] ?? "",
  choices: {},
  bots: 0,
  peeking: false,
  toast: "",
};
/** @type {View | null} */
let seen = null;
let wasMine = false;
/** @type {Cue | undefined} */
let lastCue;
let guarded = false;
let toastTimer = 0;

const connection = new Connection(`code=${code}${isBoard ? "&board=1" : ""}`, changed);
addEventListener("blur", () => set({ peeking: false }));
history.replaceState(null, "");
addEventListener("popstate", () => {
  local.sheet = null;
  set({ confirming: null });
});
if (isBoard) {
  addEventListener("resize", fitBoard);
  document.fonts.addEventListener("loadingdone", fitBoard);
}
draw();

/** @param {Partial<Local>} change */
function set(change) {
  // An open menu is a step in the browser's history, so that Back closes it.
  if (change.sheet && !local.sheet) history.pushState("menu", "");
  if (change.sheet === null && local.sheet && history.state) history.back();
  Object.assign(local, change);
  if ("sheet" in change) {
    local.confirming = null;
    scrollTo(0, 0);
  }
  if (change.toast) {
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => set({ toast: "" }), TOAST_STAYS);
  }
  if (change.game) connection.tell({ do: "pick", game: change.game });
  if (change.confirming) guard();
  draw();
}

function guard() {
  guarded = true;
  setTimeout(() => {
    guarded = false;
    draw();
  }, DOUBLE_TAP);
}

/** @param {Move} move */
async function send(move) {
  const before = connection.view;
  const answer = connection.send(move);
  const game = gameOf(before);
  if (!game?.quickMoves?.includes(move.do)) {
    guard();
    cue("tap");
  }
  set({ toast: "", ...(local.confirming ? { sheet: null } : {}) });
  const refused = await answer;
  const view = connection.view;
  const sameGame = before && view && before.game === view.game && before.run === view.run;
  if (refused === "TOO_LATE" && sameGame && game?.stillMeant?.(move, before, view)) {
    send(move);
  } else if (refused) {
    set({ toast: lookUp(`refused.${refused}`, {}, say("refused")) });
  } else if (move.do === "rename") {
    set({ sheet: null });
  }
}

/** @param {View | null} view */
function gameOf(view) {
  return GAMES[view?.game ?? ""];
}

function changed() {
  const { view, status } = connection;
  const before = seen;
  seen = view;
  if (status !== "online") local.peeking = false;
  if (view && view !== before) follow(before, view);
  draw();
}

/** @param {View | null} before @param {View} view */
function follow(before, view) {
  if (!before && !view.me) connection.send({ do: "arrive", board: isBoard });
  if (before?.step !== view.step) local.confirming = null;
  gameOf(view)?.viewChanged?.(view, before?.game === view.game ? before : null, local);
  if (view.game) local.settingUp = false;
  if (view.picked && view.picked !== before?.picked) local.game = view.picked;
  const seat = view.me && view.seats[view.me.place];
  if (seat) local.watching = false;
  if (seat && local.sheet !== "name") local.name = seat.unnamed ? "" : seat.name;
  if (seat && !seat.unnamed && seat.name !== recall("name", "")) remember("name", seat.name);
  if (isBoard && view.language !== LANGUAGE) location.reload();
  if (before && (before.game !== view.game || !before.me !== !view.me)) {
    if (before.game && gameOf(before)) local.game = before.game;
    if (!before.me !== !view.me) set({ sheet: null });
    if (before.me && !view.me) closeReveal();
    if (!local.sheet) scrollTo(0, 0);
  }
  if (before?.run === view.run && view.news[0] > before.news[0]) {
    if (view.news[1] === "undo") closeReveal();
    set({ toast: lookUp(`news.${view.news[1]}`) });
  }
  const app = appOf(view);
  const sameGame = before?.run === view.run && before.game === (view.game ?? view.ending?.game);
  const reveal = sameGame && (view.me || local.watching) && gameOf(before)?.reveal?.(view, before);
  if (reveal) startReveal(app, reveal);
  for (const each of FEATURES) each.viewChanged?.(app, before);
}

/** @param {App} app @returns {Scene} */
function sceneOf(app) {
  const { view } = app;
  const instead = FEATURES.map((each) => each.scene?.(app)).find(Boolean);
  if (instead) return instead;
  if (!view.me && !local.watching) return join(app);
  if (view.game) return gameOf(view)?.scene(app) ?? { headline: say("noPage"), body: null };
  if (isBoard && view.resting) return lobby(app);
  return view.ending?.ranking.length && !local.settingUp ? ending(app, view.ending) : lobby(app);
}

/** Moves that the table has yet to answer are shown as made. @param {View} told @returns {App} */
function appOf(told) {
  const game = gameOf(told);
  const pending = connection.queue.map((sent) => sent.move);
  const view = pending.reduce((so, move) => game?.predict?.(so, move) ?? so, told);
  const online = connection.status === "online";
  const background = ["arrive", ...(game?.backgroundMoves ?? [])];
  const busy = guarded || !online || pending.some((move) => !background.includes(move.do));
  return { view, local, isBoard, pending, online, busy, set, send, redraw: draw };
}

function draw() {
  const { view, status } = connection;
  if (!view) {
    root.className = "between";
    patch(root, frame(outside(status, isBoard), null, status));
    return;
  }
  const app = appOf(view);
  const scene = sceneOf(app);
  const mine = Boolean(scene.mine && view.game);
  const reveal = revealScene(app, scene);
  const stillTurning = reveal && !reveal.headline; // its own cue must not be cut short
  if (mine && !wasMine && !stillTurning) cue("turn");
  wasMine = mine;
  const shown = local.sheet ? sheet(app, mine) : (reveal ?? scene);
  if (shown === scene && scene.cue !== lastCue) {
    lastCue = scene.cue;
    if (scene.cue) cue(scene.cue);
  }
  const playing = view.game && shown === scene && (view.me || local.watching);
  watchButtons(root, local.sheet ?? `${view.game} ${shown.key ?? shown.mine}`, () => {
    root.className = shown.look ?? (playing ? `playing ${view.game}` : "between");
    patch(root, frame(shown, app, status));
  });
  if (isBoard) fitBoard();
}

/** Nobody can scroll a TV, so the board's type shrinks until all of it shows. */
function fitBoard() {
  for (let percent = 100; percent >= SMALLEST_BOARD; percent -= 5) {
    document.documentElement.style.setProperty("--fit", `${percent / 100}`);
    if (root.offsetHeight <= innerHeight) return;
  }
}
