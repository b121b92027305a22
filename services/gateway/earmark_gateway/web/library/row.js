/** One paper in the library. */

/** @import { Summary } from "../types.js" */
import { call } from "../api.js";
import { confirmed } from "../dialogs.js";
import { element, iconButton } from "../dom.js";
import { plain, typeset } from "../notation.js";
import { preferences } from "../preferences.js";
import { byline, duration } from "../wording.js";

/** The place is the start of a sentence, so a paper heard to its end still has one left. */
const LAST_SENTENCE_SECONDS = 20;

/**
 * @param {Summary} paper
 * @param {() => Promise<void>} refresh
 */
export function paperRow(paper, refresh) {
  const name = plain(paper.title);
  const link = element("a", { href: `#/papers/${paper.id}`, dir: "auto" }, ...typeset(paper.title));
  return element(
    "li",
    { className: "paper-row" },
    element(
      "div",
      {},
      link,
      paper.authors.length > 0 && element("p", { className: "hint" }, byline(paper.authors)),
      standing(paper),
    ),
    iconButton("rename", `Rename ${name}`, () => rename(paper).then(refresh)),
    iconButton("delete", `Delete ${name}`, () => remove(paper).then(refresh)),
  );
}

/** @param {Summary} paper */
function standing({ status, error, seconds, seconds_left: left }) {
  const line = (/** @type {(Node | string)[]} */ ...parts) =>
    element("p", { className: "standing hint" }, ...parts);
  if (status === "failed") return element("p", { className: "standing hint error" }, error);
  if (status === "queued") return line(element("progress", { ariaHidden: "true" }), "Being read…");
  const time = duration(left / preferences.speed);
  if (left === seconds) return line(time);
  if (left < Math.min(LAST_SENTENCE_SECONDS, seconds / 10)) return line("Finished");
  const heard = element("progress", { ariaHidden: "true", max: seconds, value: seconds - left });
  return line(heard, `${time} left`);
}

/** @param {Summary} paper */
async function rename(paper) {
  const input = element("input", {
    className: "input",
    ariaLabel: "Title",
    value: paper.title,
    required: true,
    pattern: ".*\\S.*",
    maxLength: 500,
  });
  if (await confirmed({ title: "Rename", action: "Save" }, input)) {
    await call(`/api/papers/${paper.id}`, { method: "PATCH", json: { title: input.value } });
  }
}

/** @param {Summary} paper */
async function remove(paper) {
  const loss = `“${plain(paper.title)}” will be gone for good, with its answers and bookmarks.`;
  const wording = { title: "Delete this paper?", action: "Delete", look: "danger" };
  if (await confirmed(wording, element("p", {}, loss))) {
    await call(`/api/papers/${paper.id}`, { method: "DELETE" });
  }
}
