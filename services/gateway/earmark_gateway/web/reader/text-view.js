/** The paper as clean text. */

/** @import { Line, Script } from "../listening/script.js" */
/** @import { Passage } from "../types.js" */
import { element, icon } from "../dom.js";
import { typeset } from "../notation.js";

/** The browser lays out only the chunks near the screen, which keeps a long paper quick. */
const CHUNK_CHARACTERS = 6000;
const CHARACTERS_A_LINE = 55;

/** @type {Record<string, string>} */
const SKIPPED = {
  authors: "Authors",
  caption: "Caption",
  code: "Code",
  equation: "Equation",
  footnote: "Footnote",
  reference: "References",
  table: "Table",
};

export class TextView {
  #root;
  #shown = 0;
  #chunk = element("div");
  #chunkCharacters = Infinity;
  /** The run of skipped passages that is being added to. @type {HTMLElement | undefined} */
  #skipped;
  /** By the id of a sentence or a passage. @type {Map<string, HTMLElement>} */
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
    for (; this.#shown < passages.length; this.#shown++) {
      const passage = passages[this.#shown];
      if (this.#chunkCharacters > CHUNK_CHARACTERS) {
        this.#chunk = chunks.appendChild(element("div", { className: "chunk" }));
        this.#chunkCharacters = 0;
        this.#skipped = undefined;
      }
      this.#holder(passages, this.#shown).append(this.#passage(passage));
      this.#chunkCharacters += passage.text.length + CHARACTERS_A_LINE;
      const lines = Math.round(this.#chunkCharacters / CHARACTERS_A_LINE);
      this.#chunk.style.containIntrinsicBlockSize = `auto ${lines}lh`;
    }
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
    for (const sentence of marked) sentence.classList.add(kind);
    this.#marked.set(kind, marked);
    return marked;
  }

  /**
   * @param {Passage[]} passages
   * @param {number} index
   */
  #holder(passages, index) {
    if (passages[index].narrated) {
      this.#skipped = undefined;
      return this.#chunk;
    }
    if (!this.#skipped) {
      this.#skipped = this.#chunk.appendChild(element("div", { className: "skipped" }));
      if (passages[index - 1]?.narrated ?? true) this.#skipped.append(playButton(passages, index));
    }
    return this.#skipped;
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

/**
 * Names and plays the run of skipped passages that starts here.
 * @param {Passage[]} passages
 * @param {number} start
 */
function playButton(passages, start) {
  const kinds = new Set();
  for (let index = start; passages[index]?.narrated === false; index++) {
    kinds.add(passages[index].kind);
  }
  if (kinds.has("table")) kinds.delete("caption");
  const names = [...kinds].flatMap((kind) => SKIPPED[kind] ?? []).slice(0, 2);
  const label = names.length ? `${names.join(", ")} · skipped` : "Skipped";
  const button = element("button", { type: "button", className: "eyebrow" }, icon("play"), label);
  button.ariaLabel = `Play: ${label}`;
  button.dataset.id = passages[start].id;
  return button;
}
