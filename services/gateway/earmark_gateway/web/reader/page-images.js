/**
 * Loads the images of the pages that are in sight, two at a time. Each may wait for a worker, and
 * more would take the connections that audio needs.
 */

import { textButton } from "../dom.js";

const AT_ONCE = 2;

export class PageImages {
  /** Those that have not been asked for. @type {Map<Element, string>} */
  #urls = new Map();
  /** @type {Set<HTMLImageElement>} */
  #inSight = new Set();
  #loading = 0;
  #scroller;
  #observer;

  /** @param {HTMLElement} scroller */
  constructor(scroller) {
    this.#scroller = scroller;
    const notice = (/** @type {IntersectionObserverEntry[]} */ entries) => {
      for (const { target, isIntersecting } of entries) {
        this.#inSight[isIntersecting ? "add" : "delete"](/** @type {HTMLImageElement} */ (target));
      }
      this.#loadNearest();
    };
    this.#observer = new IntersectionObserver(notice, { root: scroller, rootMargin: "100%" });
  }

  /**
   * @param {HTMLImageElement} image
   * @param {string} url
   */
  add(image, url) {
    this.#urls.set(image, url);
    this.#observer.observe(image);
  }

  #loadNearest() {
    const distance = (/** @type {Element} */ image) =>
      Math.abs(middle(image) - middle(this.#scroller));
    const wanted = [...this.#inSight].filter((image) => this.#urls.has(image));
    wanted.sort((one, other) => distance(one) - distance(other));
    for (const image of wanted.slice(0, AT_ONCE - this.#loading)) this.#load(image);
  }

  /** @param {HTMLImageElement} image */
  async #load(image) {
    const url = this.#urls.get(image) ?? "";
    this.#urls.delete(image);
    this.#loading++;
    const hasLoaded = await new Promise((resolve) => {
      image.onload = image.onerror = () => resolve(image.naturalWidth > 0);
      image.src = url;
    });
    this.#loading--;
    if (hasLoaded) image.classList.add("loaded");
    else this.#offerRetry(image, url);
    this.#loadNearest();
  }

  /**
   * @param {HTMLImageElement} image
   * @param {string} url
   */
  #offerRetry(image, url) {
    const retry = () => {
      button.remove();
      this.#urls.set(image, url);
      this.#loadNearest();
    };
    const button = textButton(`${image.alt} could not be shown. Try again`, retry, "");
    image.after(button);
  }
}

/** @param {Element} box */
function middle(box) {
  const { top, height } = box.getBoundingClientRect();
  return top + height / 2;
}
