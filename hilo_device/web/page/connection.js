// The one socket to the table. It comes back by itself, and sends each move until it is answered.

import { nameSeats } from "./say.js";

const BEAT = 3000;
const SILENCE = 7000; // a socket that has died can stay OPEN, or CONNECTING, for minutes
const FIRST_RETRY = 250;
const LAST_RETRY = 3000;
const WAIT_WHEN_TURNED_AWAY = 15000;
const BLOCKED_AFTER = 3; // sockets that never opened

/** @typedef {"connecting" | "online" | "blocked" | "code" | "last-group" | "barred" | "tries" | "full" | "cookies"} Status */
/** @typedef {{move: Move, message: string, number: number, done(refused?: string): void}} Sent */

export class Connection {
  /** @param {string} query @param {() => void} changed */
  constructor(query, changed) {
    this.url = `ws://${location.host}/socket?${query}`;
    this.changed = changed;
    /** @type {View | null} */
    this.view = null;
    /** @type {Status} */
    this.status = "connecting";
    /** @type {Sent[]} */
    this.queue = [];
    /** @type {WebSocket | null} */
    this.socket = null;
    this.tab = crypto.getRandomValues(new Uint32Array(2)).join("-");
    this.numbered = this.failures = this.timer = 0;
    const wake = () => (document.hidden ? this.close() : this.open());
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    addEventListener("pageshow", (event) => event.persisted && wake());
    addEventListener("pagehide", () => this.close());
    addEventListener("react", (event) =>
      this.tell({ do: "react", face: /** @type {CustomEvent} */ (event).detail }),
    );
    setInterval(() => this.tell({ do: "ping" }), BEAT);
    this.open();
  }

  /** @param {Move} move @returns {Promise<string | undefined>} Why it was refused, if it was. */
  send(move) {
    return new Promise((done) => {
      const number = ++this.numbered;
      const stamp = { tab: this.tab, n: number, run: this.view?.run, step: this.view?.step };
      this.queue.push({ move, message: JSON.stringify({ ...move, ...stamp }), number, done });
      if (this.queue.length === 1) this.sendFirst();
    });
  }

  /** For what is no move: it is sent at once, or not at all. @param {object} message */
  tell(message) {
    if (this.status === "online") this.socket?.send(JSON.stringify(message));
  }

  sendFirst() {
    const first = this.queue[0];
    if (first && this.status === "online") this.socket?.send(first.message);
  }

  open() {
    this.close();
    const socket = new WebSocket(this.url);
    this.socket = socket;
    socket.onmessage = (event) => this.receive(JSON.parse(event.data, nameSeats));
    socket.onclose = () => this.lost();
    this.after(SILENCE, () => this.lost());
  }

  close() {
    clearTimeout(this.timer);
    if (this.socket) {
      this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
      this.socket = null;
    }
    if (this.status === "online") this.become("connecting");
  }

  lost() {
    this.close();
    this.after(Math.min(FIRST_RETRY * 2 ** this.failures, LAST_RETRY), () => this.open());
    if (++this.failures > BLOCKED_AFTER) this.findOutWhy();
  }

  /** A table that has just come back answers this first, so one answer proves nothing. */
  async findOutWhy() {
    const failures = this.failures;
    const answered = await fetch("/ping").then(
      (response) => response.ok,
      () => false,
    );
    if (this.status === "online") return;
    const twice = answered && this.answeredAt === failures - 1;
    this.answeredAt = answered ? failures : undefined;
    this.become(twice ? "blocked" : "connecting");
  }

  /** @param {{view?: View, change?: object, answer?: number, refused?: string, closed?: Status, reaction?: object}} message */
  receive(message) {
    this.after(SILENCE, () => this.lost());
    if (message.closed) {
      this.close();
      this.view = null;
      for (const sent of this.queue.splice(0)) sent.done("WRONG_CODE");
      const passes = message.closed === "tries" || message.closed === "full";
      if (passes) this.after(WAIT_WHEN_TURNED_AWAY, () => this.open());
      this.become(message.closed);
    } else if (message.view) {
      this.view = message.view;
      this.failures = 0;
      this.status = "online";
      this.sendFirst();
      this.changed();
    } else if (message.change && this.view) {
      this.view = { ...this.view, ...message.change };
      this.changed();
    } else if (message.reaction) {
      dispatchEvent(new CustomEvent("reaction", { detail: message.reaction }));
    } else if (message.answer && message.answer === this.queue[0]?.number) {
      this.queue.shift()?.done(message.refused);
      this.sendFirst();
      this.changed();
    }
  }

  /** @param {Status} status */
  become(status) {
    this.status = status;
    this.changed();
  }

  /** @param {number} milliseconds @param {() => void} act */
  after(milliseconds, act) {
    clearTimeout(this.timer);
    this.timer = setTimeout(act, milliseconds);
  }
}
