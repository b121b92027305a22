/** The paper as clean text. */

/** @import { Line, Script } from "../listening/script.js" */
/** @import { Passage } from "../types.js" */
import { element } from "../dom.js";
import { typeset } from "../notation.js";
import { UNFOLDED, inRuns, skippedRun } from "./skipped.js";

/** The browser lays out only the chunks near the screen, which keeps a long paper quick. */
const CHUNK_CHARACTERS = 6000;
const CHARACTERS_A_LINE = 55;

export class TextView {
  #root;
  #shown = 0;
  #chunk = element("div");
  #chunkCharacters = Infinity;
  /** By sentence id. @type {Map<string, HTMLElement>} */
  #elements = new Map();
  /** @type {Map<string, HTMLElement[]>} */
  #marked = new Map();

  /**
   * @param {HTMLElement} root
   * @param {(id: string | undefined) => void} onChoose
   */
  constructor(root, onChoose) {
    this.#root = root;
    root.onclick = ({ target }) => {
      const chosen = /** @type {Element} */ (target).closest("[data-id]");
      const isSelecting = !getSelection()?.isCollapsed;
      if (chosen instanceof HTMLElement && !isSelecting) onChoose(chosen.dataset.id);
    };
  }

  /**
   * Add the passages that are new.
   * @param {Script} script
   */
  show({ paper: { passages } }) {
    const chunks = new DocumentFragment();
    for (const run of inRuns(passages.slice(this.#shown))) {
      if (this.#chunkCharacters > CHUNK_CHARACTERS) {
        this.#chunk = chunks.appendChild(element("div", { className: "chunk" }));
        this.#chunkCharacters = 0;
      }
      const [{ narrated, text }] = run;
      const blocks = run.map((passage) => this.#passage(passage));
      this.#chunk.append(narrated ? blocks[0] : skippedRun(run, blocks));
      this.#chunkCharacters += (narrated ? text.length : UNFOLDED / 2) + CHARACTERS_A_LINE;
      const lines = Math.round(this.#chunkCharacters / CHARACTERS_A_LINE);
      this.#chunk.style.containIntrinsicBlockSize = `auto ${lines}lh`;
    }
    this.#shown = passages.length;
    this.#root.append(chunks);
  }

  /**
   * Move a kind of mark to these lines.
   * @param {string} kind
   * @param {Line[]} lines
   */
  mark(kind, lines) {
    const marked = lines.flatMap((line) => this.#elements.get(line.id) ?? []);
    for (const earlier of this.#marked.get(kind) ?? []) earlier.classList.remove(kind);
    for (const sentence of marked) {
      sentence.classList.add(kind);
      sentence.closest("details")?.setAttribute("open", "");
    }
    this.#marked.set(kind, marked);
    return marked;
  }

  /** @param {Passage} passage */
  #passage({ kind, level, text, sentences }) {
    const isHeading = kind === "heading" || kind === "title";
    const block = element(isHeading ? (level > 1 ? "h3" : "h2") : "p", { className: kind });
    block.dir = "auto";
    let end = 0;
    for (const sentence of sentences) {
      const parts = kind === "code" ? [sentence.text] : typeset(sentence.text);
      const span = element("span", {}, ...parts);
      span.dataset.id = sentence.id;
      this.#elements.set(sentence.id, span);
      // What lies between is a space, or in a table or code the end of a line.
      const start = text.indexOf(sentence.text, end);
      block.append(text.slice(end, start), span);
      end = start + sentence.text.length;
    }
    return block;
  }
}
