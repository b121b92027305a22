/** Tells from loudness alone when someone may be speaking. The server makes sure. */

import { FRAME_SECONDS } from "./microphone.js";

const frames = (/** @type {number} */ seconds) => Math.round(seconds / FRAME_SECONDS);

/** Speech dips between words within this time. What never dips is background. */
const BACKGROUND = frames(1);
/** Speech must be loud to be noticed, but then it may trail off. */
const TO_BEGIN = { level: 0.012, overBackground: 3.5 };
const TO_GO_ON = { level: 0.005, overBackground: 2 };
/** Longer than a click or a footstep, and short enough to stop the reading at once. */
const SYLLABLE = frames(0.08);
const LONGEST_PAUSE = frames(0.8);
const CAUTION = { step: 1.5, most: 5, fade: 0.5 ** (1 / frames(20)) };

export class Activity {
  /** @type {number[]} */
  #levels = [];
  #caution = 1;

  /** @param {number} level */
  hear(level) {
    this.#levels.push(level);
    if (this.#levels.length > BACKGROUND) this.#levels.shift();
    this.#caution = Math.max(1, this.#caution * CAUTION.fade);
  }

  /** Ask for more loudness for a while, or a loudspeaker's echo would stop the reading for ever. */
  falseAlarm() {
    this.#caution = Math.min(CAUTION.most, this.#caution * CAUTION.step);
  }

  get isSpeaking() {
    return this.#hasSyllable(SYLLABLE, { ...TO_BEGIN, level: TO_BEGIN.level * this.#caution });
  }

  get isQuiet() {
    return !this.#hasSyllable(LONGEST_PAUSE, TO_GO_ON);
  }

  /**
   * @param {number} latest How many frames to look at.
   * @param {typeof TO_BEGIN} least
   */
  #hasSyllable(latest, least) {
    const background = Math.min(...this.#levels);
    const loud = Math.max(least.level, background * least.overBackground);
    let run = 0;
    return this.#levels
      .slice(-latest)
      .some((level) => (run = level > loud ? run + 1 : 0) >= SYLLABLE);
  }
}
