/** Fetching the audio of sentences, a few ahead of the listener. */

import { Problem, request } from "../api.js";
import { sleep } from "../waiting.js";

const TRIES = 3;
const RETRY_SECONDS = { first: 0.5, later: 2 };
/** Long enough for a restart, or for a phone to change networks. */
const OUTAGE_SECONDS = 8;
const PATIENCE_SECONDS = 30;
/** Vendors count their rate limits by the minute. */
const LONGEST_WAIT_SECONDS = 60;

export class Clips {
  /** @type {Map<string, {clip: Promise<Blob>, fetching: AbortController}>} */
  #kept = new Map();
  #onClip;

  /** @param {(headers: Headers, url: string) => void} onClip They name its voice and language. */
  constructor(onClip) {
    this.#onClip = onClip;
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
    const outlastsAt = performance.now() + OUTAGE_SECONDS * 1000;
    for (let tries = 1; ; tries++) {
      try {
        const response = await request(url, {
          signal: AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_SECONDS * 1000)]),
        });
        const clip = await response.blob();
        this.#onClip(response.headers, url);
        return clip;
      } catch (error) {
        signal.throwIfAborted();
        const problem = Problem.from(error);
        const { mayPass, retryAfter, status } = problem;
        const isWorthWaiting = retryAfter ? retryAfter <= LONGEST_WAIT_SECONDS : mayPass;
        const isBriefOutage = status === 0 && performance.now() < outlastsAt;
        if (!isWorthWaiting || (tries >= TRIES && !isBriefOutage)) throw problem;
        await sleep(retryAfter || RETRY_SECONDS[tries === 1 ? "first" : "later"], signal);
      }
    }
  }
}
