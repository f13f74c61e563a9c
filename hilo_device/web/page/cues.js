// Buzzes and sounds. Sound is off until the guest turns it on, and is synthesised here.

import { recall } from "./stored.js";

/** @typedef {[hertz: number, start: number, seconds: number]} Note */

/** @param {number} gap @param {number} ring @param {number[]} pitches @returns {Note[]} */
const tune = (gap, ring, pitches) => pitches.map((hertz, at) => [hertz, at * gap, ring]);

/** @type {Record<Cue, {buzz: number[], notes: Note[]}>} */
const CUES = {
  tap: { buzz: [8], notes: tune(0, 0.04, [660]) },
  chip: { buzz: [8], notes: tune(0.035, 0.03, [2100, 2700]) },
  turn: { buzz: [80], notes: tune(0.11, 0.2, [587, 880]) },
  flip: { buzz: [15], notes: tune(0.05, 0.05, [220, 294, 392, 523]) },
  roll: { buzz: [12, 60, 12, 90, 12], notes: tune(0.09, 0.03, [310, 190, 270, 160, 240, 180]) },
  win: { buzz: [40, 50, 40, 50, 120], notes: tune(0.08, 0.3, [523, 659, 784, 1047]) },
  lose: { buzz: [250], notes: tune(0.17, 0.3, [311, 277, 208]) },
  even: { buzz: [30], notes: tune(0.12, 0.18, [440, 440]) },
  fanfare: { buzz: [60, 60, 60, 60, 240], notes: tune(0.13, 0.5, [392, 523, 659, 784, 659, 1047]) },
};

/** @type {AudioContext | undefined} */
let audio;

// Browsers let sound start only within a tap, and iPhones suspend it again when the screen sleeps.
addEventListener("click", () => {
  if (!recall("sound", false) || !window.AudioContext) return;
  audio = audio ?? new AudioContext();
  audio.resume();
});

/** @param {Cue} name */
export function cue(name) {
  const { buzz, notes } = CUES[name];
  if (recall("buzz", true) && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(buzz);
  if (audio && recall("sound", false)) for (const note of notes) play(audio, note);
}

/** @param {AudioContext} context @param {Note} note */
function play(context, [frequency, start, seconds]) {
  const at = context.currentTime + start;
  const tone = new OscillatorNode(context, { type: "triangle", frequency });
  const volume = new GainNode(context);
  volume.gain.setValueAtTime(0.25, at).exponentialRampToValueAtTime(0.001, at + seconds);
  tone.connect(volume).connect(context.destination);
  tone.start(at);
  tone.stop(at + seconds);
}
