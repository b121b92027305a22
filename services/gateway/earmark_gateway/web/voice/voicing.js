/** Tells a voice from a noise: it has a pitch in the human range, and that pitch glides. */

/** @import { Frame } from "./microphone.js" */

const HERTZ = { least: 70, most: 420 };
/** The most that a wave may differ from itself a period later, against its usual difference. */
const APERIODICITY = 0.3;
/** The change of pitch from frame to frame. A tone has less, and chance has more. */
const GLIDE = { least: 0.004, most: 0.08 };
/** A glide is two such changes the same way. A voice is this many within so many frames. */
const VOICE = { glides: 3, frames: 75 };

export class Voicing {
  /** @type {boolean[]} */
  #glides = [];
  /** @type {Float32Array} */
  #before = new Float32Array();
  #pitch = NaN;
  #direction = NaN;

  /** @param {Frame} frame */
  hear({ samples, rate }) {
    const pitch = pitchOf(Float32Array.of(...this.#before, ...samples), rate);
    const change = pitch / this.#pitch - 1;
    const isGentle = Math.abs(change) > GLIDE.least && Math.abs(change) < GLIDE.most;
    const direction = isGentle ? Math.sign(change) : NaN;
    this.#glides.push(direction === this.#direction);
    if (this.#glides.length > VOICE.frames) this.#glides.shift();
    this.#direction = direction;
    this.#before = samples;
    this.#pitch = pitch;
  }

  get isVoice() {
    return this.#glides.filter(Boolean).length >= VOICE.glides;
  }
}

/**
 * In hertz, by the YIN method (de Cheveigné and Kawahara, 2002). NaN if no voice could have it.
 *
 * @param {Float32Array} samples
 * @param {number} rate
 */
function pitchOf(samples, rate) {
  const longest = Math.ceil(rate / HERTZ.least);
  let [sum, earlier, last] = [0, 1, 1];
  for (let lag = 1; lag <= longest; lag++) {
    let difference = 0;
    for (let at = 0; at < samples.length - longest; at++) {
      difference += (samples[at] - samples[at + lag]) ** 2;
    }
    sum += difference;
    const now = (difference * lag) / sum;
    if (last < APERIODICITY && now > last) {
      const period = lag - 1 + (earlier - now) / (2 * (earlier - 2 * last + now));
      return rate / period <= HERTZ.most ? rate / period : NaN;
    }
    [earlier, last] = [last, now];
  }
  return NaN;
}
