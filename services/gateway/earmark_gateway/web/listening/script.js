/** A paper's sentences in one row, and the ways to move along it. */

/** @import { Paper, Passage, Sentence } from "../types.js" */

/** @typedef {Sentence & {index: number, passage: Passage, startsAt: number}} Line */

/** The same estimate as the library's. */
const CHARACTERS_A_SECOND = 15;

/** Passages are only ever added at the end, so an index holds when a paper is loaded again. */
export class Script {
  /** @type {Line[]} */
  lines = [];
  /** The first line of the title and of each heading. @type {Line[]} */
  headings = [];
  seconds = 0;
  /** A passage's id leads to its first line. @type {Map<string, Line>} */
  #byId = new Map();

  /** @param {Paper} paper */
  constructor(paper) {
    this.paper = paper;
    for (const passage of paper.passages) {
      const first = this.lines.length;
      for (const sentence of passage.sentences) {
        const line = { ...sentence, index: this.lines.length, passage, startsAt: this.seconds };
        this.lines.push(line);
        this.#byId.set(line.id, line);
        if (passage.narrated) this.seconds += line.spoken.length / CHARACTERS_A_SECOND;
      }
      this.#byId.set(passage.id, this.lines[first]);
      if (["title", "heading"].includes(passage.kind)) this.headings.push(this.lines[first]);
    }
  }

  /** @param {string | null | undefined} id Of a sentence or a passage. */
  find(id) {
    return this.#byId.get(id ?? "");
  }

  get first() {
    return this.lines.find((line) => line.passage.narrated && line.spoken) ?? this.lines.at(0);
  }

  /**
   * The line that is read after this one, or before it. Skipped passages are passed over, but a
   * listener who has stepped into them hears them to their end.
   *
   * @param {Line} from @param {1 | -1} [direction]
   */
  next(from, direction = 1) {
    for (let index = from.index + direction; this.lines[index]; index += direction) {
      const line = this.lines[index];
      if (line.spoken && (line.passage.narrated || !from.passage.narrated)) return line;
    }
    return undefined;
  }

  /**
   * @param {Line} from
   * @param {1 | -1} direction
   */
  nextHeading(from, direction) {
    return direction > 0
      ? this.headings.find((heading) => heading.index > from.index && heading.passage.narrated)
      : this.headings.findLast((heading) => heading.index < from.index);
  }

  /** @param {Line} line */
  headingOf(line) {
    return this.headings.findLast((heading) => heading.index <= line.index);
  }

  /** @param {number} seconds */
  at(seconds) {
    const found = this.lines.findLast((line) => line.passage.narrated && line.startsAt <= seconds);
    return found ?? this.first;
  }
}
