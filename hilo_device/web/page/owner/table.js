// Asking the table, and what the page knows of it.

import { say } from "./say.js";
import { LANGUAGE } from "./words.js";

const PATIENCE = 10000;
const CLOCK_SLACK = 3; // seconds by which this phone may misjudge when the page closes

export const state = {
  /** @type {Overview | null} */
  overview: null,
  /** @type {"starting" | "open" | "offline" | "closed"} */
  link: "starting",
  /** Overviews are numbered: the last that was asked for, and the one that is shown. */
  asked: 0,
  heard: 0,
  /** Whether the last request got any answer. */
  answered: true,
  /** Why the last button did nothing. */
  problem: "",
  draw() {},
};

/** What outlasts a reload. `closesAt` is by this phone's clock, and 0 once the page has closed.
 * @type {{tab: string, closesAt: number, closedBy: Closing | null}} */
export const visit = { tab: "", closesAt: 0, closedBy: null, ...history.state };

/** It also takes the code out of the address. @param {Partial<typeof visit>} changes */
export function remember(changes) {
  history.replaceState(Object.assign(visit, changes), "", location.pathname);
}

export function secondsLeft() {
  return (visit.closesAt - Date.now()) / 1000;
}

/** @param {Closing} [why] */
export function noteClosed(why) {
  const closedBy = why ?? (secondsLeft() < CLOCK_SLACK ? "time" : "table");
  if (visit.closesAt || why) remember({ closesAt: 0, closedBy });
  Object.assign(state, { link: "closed", overview: null, heard: state.asked, problem: "" });
}

/** @param {string} path @param {string | Blob} [body] @returns {Promise<unknown>} Null if it fails. */
export async function call(path, body) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), PATIENCE);
  try {
    const method = body === undefined ? "GET" : "POST";
    const response = await fetch(`/owner/${path}`, { method, body, signal: stop.signal });
    if (response.status >= 500) throw new Error(response.statusText);
    state.answered = true;
    if (response.status === 403 && path !== "enter") noteClosed();
    return response.ok ? await response.json() : null;
  } catch {
    state.answered = false;
    if (state.link !== "closed") state.link = "offline";
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/** @param {string} what @param {object} [fields] @returns {Promise<OwnerAnswer>} */
export async function ask(what, fields) {
  const answer = await call("ask", JSON.stringify({ do: what, language: LANGUAGE, ...fields }));
  return answer ?? { mistake: say(state.answered ? "notTaken" : "offline") };
}

/** Ask for a change, and show what came of it. @param {string} what @param {object} [fields] */
export async function act(what, fields) {
  const answer = await ask(what, fields);
  state.problem = answer.mistake && state.overview ? say("notTaken") : "";
  state.draw();
  await refresh();
  return answer;
}

export async function refresh() {
  const mine = ++state.asked;
  const request = JSON.stringify({ do: "overview", language: LANGUAGE });
  const overview = /** @type {Overview | null} */ (await call("ask", request));
  if (overview && mine > state.heard) {
    Object.assign(state, { overview, link: "open", heard: mine });
    remember({ closesAt: Date.now() + overview.secondsLeft * 1000, closedBy: null });
  }
  state.draw();
}

/** Have the table make a file, and wait for it. @param {string} file */
export async function made(file) {
  let answer = await ask("make", { file });
  while (!answer.done && !answer.mistake) {
    await pause(400);
    answer = await ask("progress", { file });
  }
  return answer;
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resume) => setTimeout(resume, milliseconds));
}
