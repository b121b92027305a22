/** One answer being said aloud, in order, as its sentences come. */

/** @import { Exchange } from "../types.js" */
/** @import { Clips } from "./clips.js" */
import { Problem } from "../api.js";
import { toast } from "../toasts.js";
import { unlessAborted } from "../waiting.js";
import { speaker } from "./speaker.js";

export class Turn {
  /** The index of the sentence that is being said. @type {number | undefined} */
  saying;
  /** Settles when all that was queued has been said, or given up. */
  said = Promise.resolve();
  /** @type {Promise<unknown>} */
  #fetched = Promise.resolve();
  #voice = new AbortController();
  #mute = false;
  #clips;
  #changed;

  /**
   * @param {Exchange} exchange
   * @param {Clips} clips
   * @param {() => void} changed
   */
  constructor(exchange, clips, changed) {
    this.exchange = exchange;
    this.#clips = clips;
    this.#changed = changed;
  }

  /**
   * @param {string | null | undefined} url
   * @param {number} [index]
   */
  say(url, index) {
    const { signal } = this.#voice;
    if (!url || signal.aborted) return;
    // In turn, so that an answer that is interrupted leaves no work in the next one's way.
    const clip = this.#fetched.then(() => {
      signal.throwIfAborted();
      return this.#clips.get(url);
    });
    this.#fetched = clip.catch(() => {});
    this.said = this.said.then(async () => {
      // An answer with a sentence missing may mislead, so the rest is left to be read.
      if (this.#mute) return;
      try {
        const speech = speaker.say(await unlessAborted(clip, signal), signal);
        this.saying = index;
        this.#changed();
        await speech;
      } catch (error) {
        this.#mute = true;
        if (!signal.aborted) toast(`The answer was not spoken. ${Problem.from(error).message}`);
      }
    });
  }

  hush() {
    this.#voice.abort();
  }
}
