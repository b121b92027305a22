/** The paper as it was printed, with marks laid over its lines. */

/** @import { Line, Script } from "../listening/script.js" */
/** @import { Box } from "../types.js" */
import { element, fill } from "../dom.js";
import { PageImages } from "./page-images.js";

/** How far from a line a tap still counts, as a share of the page. */
const REACH = 0.012;

export class PageView {
  #root;
  #onChoose;
  #images;
  /** @type {Line[]} */
  #lines = [];
  /** @type {HTMLElement[]} */
  #pages = [];
  /** @type {Map<string, HTMLElement[]>} */
  #marked = new Map();

  /**
   * @param {HTMLElement} root
   * @param {(id: string | undefined) => void} onChoose
   */
  constructor(root, onChoose) {
    this.#root = root;
    this.#onChoose = onChoose;
    this.#images = new PageImages(root.parentElement ?? root);
  }

  /** @param {Script} script */
  show({ paper, lines }) {
    this.#lines = lines;
    if (this.#pages.length) return;
    this.#pages = paper.pages.map(([width, height], index) => {
      const page = this.#page(`/api/papers/${paper.id}/pages/${index + 1}`, index + 1);
      page.style.aspectRatio = `${width} / ${height}`;
      return page;
    });
    fill(this.#root, ...this.#pages);
  }

  /**
   * Move a kind of mark to these lines.
   * @param {string} kind
   * @param {Line[]} lines
   */
  mark(kind, lines) {
    for (const earlier of this.#marked.get(kind) ?? []) earlier.remove();
    const marked = lines.flatMap((line) => {
      // With no box of its own, a line can at least lead to its page.
      const boxes = line.boxes.length ? line.boxes : [/** @type {Box} */ ([line.page, 0, 0, 0, 0])];
      return boxes.flatMap((box) => this.#pages[box[0] - 1]?.appendChild(drawn(box, kind)) ?? []);
    });
    this.#marked.set(kind, marked);
    return marked;
  }

  /**
   * @param {string} url
   * @param {number} number
   */
  #page(url, number) {
    const image = element("img", { alt: `Page ${number}` });
    const page = element("div", { className: "page" }, image);
    image.onclick = ({ offsetX, offsetY }) =>
      this.#onChoose(this.#lineAt(number, offsetX / image.width, offsetY / image.height)?.id);
    this.#images.add(image, url);
    return page;
  }

  /**
   * @param {number} number
   * @param {number} x
   * @param {number} y
   */
  #lineAt(number, x, y) {
    let [nearest, least] = [/** @type {Line | undefined} */ (undefined), REACH];
    for (const line of this.#lines) {
      for (const [page, left, top, right, bottom] of line.boxes) {
        const distance = Math.max(left - x, x - right, top - y, y - bottom);
        if (page === number && distance < least) [nearest, least] = [line, distance];
      }
    }
    return nearest;
  }
}

/**
 * @param {Box} box
 * @param {string} kind
 */
function drawn([, left, top, right, bottom], kind) {
  const mark = element("div", { className: `box ${kind}` });
  mark.style.inset = [top, 1 - right, 1 - bottom, left].map((share) => `${share * 100}%`).join(" ");
  return mark;
}
