/** The sentences that the listener has marked. */

import { call } from "../api.js";

export class Bookmarks {
  /** Replaced on each change, so that a view can tell by identity. @type {Set<string>} */
  ids = new Set();
  #path;
  #changed;

  /**
   * @param {string} paperId
   * @param {() => void} changed
   */
  constructor(paperId, changed) {
    this.#path = `/api/papers/${paperId}/bookmarks`;
    this.#changed = changed;
  }

  async load() {
    /** @type {{items: {sentence_id: string}[]}} */
    const { items } = await call(this.#path);
    this.ids = new Set(items.map((bookmark) => bookmark.sentence_id));
    this.#changed();
  }

  /** @param {string} id */
  async toggle(id) {
    await call(`${this.#path}/${id}`, { method: this.ids.has(id) ? "DELETE" : "PUT" });
    await this.load();
  }
}
