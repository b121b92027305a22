/** Fetching the audio of sentences, a few ahead of the listener. */

import { Problem, request } from "../api.js";
import { sleep } from "../waiting.js";

const RETRY_SECONDS = [0.5, 2];
const PATIENCE_SECONDS = 30;
/** Vendors count their rate limits by the minute. */
const LONGEST_WAIT_SECONDS = 60;

export class Clips {
  /** @type {Map<string, {clip: Promise<Blob>, fetching: AbortController}>} */
  #kept = new Map();
  #onVoice;

  /** @param {(voice: string, url: string) => void} onVoice Told which voice each clip is in. */
  constructor(onVoice) {
    this.#onVoice = onVoice;
  }

  /** @param {string} url */
  get(url) {
    let entry = this.#kept.get(url);
    if (!entry) {
      const fetching = new AbortController();
      entry = { fetching, clip: this.#fetch(url, fetching.signal) };
      this.#kept.set(url, entry);
      entry.clip.catch(() => fetching.signal.aborted || this.#kept.delete(url));
    }
    return entry.clip;
  }

  /**
   * Forget all others, and fetch these in turn, so that the one needed first is made first.
   *
   * @param {string[]} urls @param {AbortSignal} signal
   */
  async prepare(urls, signal) {
    this.keepOnly(urls);
    for (const url of urls) {
      if (!signal.aborted) await this.get(url).catch(() => {});
    }
  }

  /** @param {string[]} urls */
  keepOnly(urls) {
    for (const [url, { fetching }] of this.#kept) {
      if (urls.includes(url)) continue;
      fetching.abort();
      this.#kept.delete(url);
    }
  }

  /**
   * @param {string} url
   * @param {AbortSignal} signal
   */
  async #fetch(url, signal) {
    for (let failures = 0; ; failures++) {
      try {
        const response = await request(url, {
          signal: AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_SECONDS * 1000)]),
        });
        const clip = await response.blob();
        this.#onVoice(response.headers.get("Earmark-Voice") ?? "", url);
        return clip;
      } catch (error) {
        signal.throwIfAborted();
        const problem = Problem.from(error);
        const { mayPass, retryAfter } = problem;
        const isWorthWaiting = retryAfter ? retryAfter <= LONGEST_WAIT_SECONDS : mayPass;
        if (!isWorthWaiting || failures === RETRY_SECONDS.length) throw problem;
        await sleep(retryAfter || RETRY_SECONDS[failures], signal);
      }
    }
  }
}
