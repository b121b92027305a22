/** The audio elements that say everything, narration and answers alike. */

import { Problem } from "../api.js";
import { byId } from "../dom.js";
import { wav } from "../voice/wav.js";

/** They take turns: opening a clip leaves a gap that can be heard, unless it is done ahead. */
let [voice, spare] = ["audio-1", "audio-2"].map((id) => byId(id, HTMLAudioElement));
/**
 * Loops silence while the listener is listening. Browsers give lock-screen controls only to audio
 * longer than five seconds, which many sentences are not, and may freeze a page between clips.
 */
const keeper = byId("audio-keeper", HTMLAudioElement);
const silence = wav([new Float32Array(10 * 8000)], 8000);

const tabs = new BroadcastChannel("earmark.speaker");

/** It sends `silenced` when something else stops it: a call, earphones coming out, another tab. */
class Speaker extends EventTarget {
  #saying = false;
  #isAwake = false;
  #holds = 0;
  /** @type {Blob | undefined} */
  #ready;

  /**
   * Open the clip that is likely to be said next.
   * @param {Blob} clip
   */
  getReady(clip) {
    if (clip !== this.#ready || spare.error) load(spare, clip);
    this.#ready = clip;
  }

  /**
   * Play a clip to its end. The signal stops it at once.
   *
   * @param {Blob} clip
   * @param {AbortSignal} signal
   * @param {number} [from] In seconds.
   * @returns {Promise<void>}
   */
  say(clip, signal, from = 0) {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      this.getReady(clip);
      [voice, spare, this.#ready] = [spare, voice, undefined];
      const over = new AbortController();
      const end = (/** @type {unknown} */ error) => {
        over.abort();
        this.#saying = false;
        voice.pause();
        if (error) reject(error);
        else resolve();
      };
      const until = { signal: over.signal };
      signal.addEventListener("abort", () => end(signal.reason), until);
      voice.addEventListener("ended", () => end(null), until);
      voice.addEventListener("error", () => end(new Problem("The audio is damaged.", 502)), until);
      voice.addEventListener("pause", () => this.#onPause(), until);
      if (from) voice.currentTime = from;
      this.#saying = true;
      this.#proceed();
    });
  }

  /**
   * Keep quiet, without losing the place in the clip, until the signal.
   * @param {AbortSignal} signal
   */
  hold(signal) {
    this.#holds++;
    voice.pause();
    signal.addEventListener("abort", () => {
      this.#holds--;
      this.#proceed();
    });
  }

  /** Seconds into the clip that is being said. */
  get position() {
    return this.#saying ? voice.currentTime : 0;
  }

  /**
   * Browsers keep the pitch.
   * @param {number} speed
   */
  set speed(speed) {
    for (const audio of [voice, spare]) audio.defaultPlaybackRate = audio.playbackRate = speed;
  }

  /** @param {boolean} awake */
  set awake(awake) {
    if (!awake) keeper.pause();
    else if (keeper.paused) keeper.play().catch(() => {});
    if (awake && !this.#isAwake) tabs.postMessage("speaking");
    this.#isAwake = awake;
  }

  #proceed() {
    if (!this.#saying || this.#holds) return;
    voice.play().catch((error) => {
      if (error.name === "NotAllowedError") this.dispatchEvent(new Event("silenced"));
    });
  }

  #onPause() {
    const isOurOwn = this.#holds || !voice.paused || voice.ended || voice.error;
    if (!isOurOwn) this.dispatchEvent(new Event("silenced"));
  }
}

export const speaker = new Speaker();
tabs.onmessage = () => speaker.dispatchEvent(new Event("silenced"));

/**
 * @param {HTMLAudioElement} audio
 * @param {Blob} clip
 */
function load(audio, clip) {
  URL.revokeObjectURL(audio.src);
  audio.src = URL.createObjectURL(clip);
}

/** Safari lets an element play later only if it has once been started by a touch or a key. */
function unlock() {
  if (!navigator.userActivation.isActive) return;
  locked.abort();
  for (const audio of [voice, spare, keeper].filter((audio) => audio.paused && !audio.ended)) {
    audio.play().catch(() => {});
    audio.pause();
  }
}

for (const audio of [voice, spare, keeper]) load(audio, silence);
const locked = new AbortController();
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, unlock, { capture: true, signal: locked.signal });
}
