/** What the reading passes over stays in sight, folded if it is long, and can be played. */

/** @import { Passage } from "../types.js" */
import { element, icon } from "../dom.js";
import { plain, typeset } from "../notation.js";

/** A run of up to so many characters is shown whole. */
export const UNFOLDED = 320;

/** A run is named after the first of these that it has. */
const NAMES = {
  reference: "References",
  authors: "Front matter",
  table: "Table",
  equation: "Equation",
  code: "Code",
  caption: "Caption",
  footnote: "Footnote",
};

/**
 * Each narrated passage alone, and skipped ones together, up to the next main heading.
 * @param {Passage[]} passages
 */
export function inRuns(passages) {
  /** @type {Passage[][]} */
  const runs = [];
  for (const passage of passages) {
    const run = runs.at(-1);
    const standsApart = passage.narrated || (passage.kind === "heading" && passage.level <= 1);
    if (run && !run[0].narrated && !standsApart) run.push(passage);
    else runs.push([passage]);
  }
  return runs;
}

/**
 * @param {Passage[]} run
 * @param {HTMLElement[]} blocks One for each of its passages.
 */
export function skippedRun(run, blocks) {
  const heading = run[0].kind === "heading" ? run[0] : undefined;
  const kind = Object.entries(NAMES).find(([kind]) => run.some((it) => it.kind === kind));
  const name = heading ? plain(heading.text) : (kind?.[1] ?? "Passage");
  const text = run
    .filter((passage) => passage !== heading)
    .map((passage) => passage.text)
    .join(" ");
  const preview = typeset(text.slice(0, UNFOLDED));
  const summary = element(
    "summary",
    {},
    element("b", { className: "eyebrow" }, `${name} · skipped`, icon("back")),
    element("small", { ariaHidden: "true" }, ...preview),
  );
  const label = `Play what was skipped: ${name}`;
  const play = element("button", { className: "icon-button", ariaLabel: label }, icon("play"));
  play.dataset.id = run[0].id;
  const fold = element("details", { open: text.length <= UNFOLDED }, summary, ...blocks);
  return element("div", { className: "skipped" }, play, fold);
}
