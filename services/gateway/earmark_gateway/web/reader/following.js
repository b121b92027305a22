/** Scrolls with the reading, unless the listener has gone to look at something else. */

const SETTLE_MILLISECONDS = 250;
const HANDS_OFF_MILLISECONDS = 1500;
/** The part of the height in which a sentence is left where it is. */
const COMFORT = { top: 0.08, bottom: 0.8 };

export class Following {
  /** The marks of the current sentence. @type {HTMLElement[]} */
  #marks = [];
  #isFollowing = true;
  #isVisiting = false;
  #touchedAt = -Infinity;
  #scroller;
  #button;

  /**
   * @param {HTMLElement} scroller
   * @param {HTMLElement} button Leads back.
   * @param {AbortSignal} signal
   */
  constructor(scroller, button, signal) {
    this.#scroller = scroller;
    this.#button = button;
    let settling = 0;
    scroller.onscroll = () => {
      clearTimeout(settling);
      settling = setTimeout(() => this.#settle(), SETTLE_MILLISECONDS);
    };
    for (const type of ["wheel", "touchmove"]) {
      scroller.addEventListener(type, () => (this.#touchedAt = performance.now()), {
        passive: true,
      });
    }
    const keepInView = () => this.#isFollowing && this.#reveal(this.#marks);
    const sizes = new ResizeObserver(keepInView);
    sizes.observe(scroller);
    signal.addEventListener("abort", () => sizes.disconnect());
    document.addEventListener("visibilitychange", keepInView, { signal });
  }

  /**
   * The reading has moved on.
   * @param {HTMLElement[]} marks
   */
  follow(marks) {
    this.#marks = marks;
    const isHandled = performance.now() - this.#touchedAt < HANDS_OFF_MILLISECONDS;
    if (this.#isFollowing && !isHandled) this.#reveal(marks);
  }

  /**
   * Come back to the reading from wherever.
   * @param {HTMLElement[]} marks
   */
  rejoin(marks) {
    this.#marks = marks;
    this.#isVisiting = false;
    this.#set(true);
    this.#reveal(marks);
  }

  /**
   * Leave the reading, to show something else.
   * @param {HTMLElement[]} marks
   */
  visit(marks) {
    this.#isVisiting = true;
    this.#set(false);
    this.#reveal(marks);
  }

  #settle() {
    if (this.#isVisiting || document.hidden || !this.#marks.length) return;
    const { top, bottom } = this.#extent(this.#marks);
    this.#set(bottom > 0 && top < 1);
  }

  /** @param {boolean} isFollowing */
  #set(isFollowing) {
    this.#isFollowing = isFollowing;
    this.#button.hidden = isFollowing;
  }

  /** @param {HTMLElement[]} marks */
  #reveal(marks) {
    if (document.hidden || !marks.length) return;
    const { top, bottom, isAside } = this.#extent(marks);
    if (top > COMFORT.top && bottom < COMFORT.bottom && !isAside) return;
    // Far away, heights are estimates until they are seen, and a glide would end elsewhere.
    const glides = Math.abs(top) < 1.5 && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    marks[0].scrollIntoView({
      block: "start",
      inline: "nearest",
      behavior: glides ? "smooth" : "instant",
    });
  }

  /**
   * In heights of the scroller, from its top.
   * @param {HTMLElement[]} marks
   */
  #extent(marks) {
    const frame = this.#scroller.getBoundingClientRect();
    const boxes = marks.map((mark) => mark.getBoundingClientRect());
    return {
      top: (boxes[0].top - frame.top) / frame.height,
      bottom: (Math.max(...boxes.map((box) => box.bottom)) - frame.top) / frame.height,
      isAside: boxes[0].left < frame.left || boxes[0].right > frame.right,
    };
  }
}
