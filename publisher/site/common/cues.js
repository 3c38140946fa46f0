// Sound and vibration. The sounds are made here, so there is nothing to download.

import { settings } from "./settings.js";

/** Pitches in hertz, the seconds between them, and a vibration in milliseconds. */
const CUES = {
  tap: { notes: [240], gap: 0.04, buzz: [6] },
  bump: { notes: [95], gap: 0.07, buzz: [30] },
  rattle: { notes: [260, 190, 300, 170, 230], gap: 0.045, buzz: [8, 40, 8] },
  score: { notes: [659, 988], gap: 0.08, buzz: [18] },
  win: { notes: [523, 659, 784, 1047], gap: 0.11, buzz: [25, 60, 25, 60, 60] },
};

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof CUES} name */
export function cue(name) {
  // Browsers refuse both until the player has touched the page.
  if (navigator.userActivation?.hasBeenActive === false) return;
  const { notes, gap, buzz } = CUES[name];
  if (settings.vibration) navigator.vibrate?.(buzz);
  if (!settings.sound) return;
  audio ??= new AudioContext();
  if (audio.state === "suspended") audio.resume();
  for (const [place, frequency] of notes.entries()) {
    const start = audio.currentTime + place * gap;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 2.5 * gap);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2.5 * gap);
  }
}
