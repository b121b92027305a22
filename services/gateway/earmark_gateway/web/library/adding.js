/** Adding papers: by picker, by drop, by arXiv link, or the sample. */

/** @import { Choices, Summary } from "../types.js" */
import { Problem, call, upload } from "../api.js";
import { byId, element, fill, iconButton, write } from "../dom.js";
import { megabytes } from "../wording.js";

/**
 * @param {Choices} choices
 * @param {() => Promise<void>} refresh
 * @param {AbortSignal} signal
 */
export function offerAdding(choices, refresh, signal) {
  const picker = byId("file", HTMLInputElement);
  const reference = byId("reference", HTMLInputElement);
  const uploads = byId("uploads");
  const limit = megabytes(choices.max_bytes);

  /** @param {Summary} paper */
  function open(paper, suffix = "") {
    if (!signal.aborted) location.hash = `#/papers/${paper.id}${suffix}`;
  }

  /**
   * One file opens at once. Several stay in the library.
   * @param {File[]} files
   */
  async function addFiles(files) {
    const waiting = files.map((file) => ({ file, line: uploadLine(file, uploads) }));
    for (const { file, line } of waiting) {
      try {
        if (file.size > choices.max_bytes) throw new Problem(`It is larger than ${limit}.`);
        const paper = await upload(file, line.advance);
        if (files.length === 1) return open(paper);
        line.remove();
        if (!signal.aborted) refresh();
      } catch (error) {
        line.fail(Problem.from(error).message);
      }
    }
  }

  write(byId("limits"), `PDF, Markdown or text, up to ${limit}`);
  byId("choose").onclick = () => picker.click();
  picker.onchange = () => {
    addFiles([...(picker.files ?? [])]);
    picker.value = "";
  };
  byId("arxiv").onsubmit = async (event) => {
    event.preventDefault();
    open(await call("/api/papers/arxiv", { method: "POST", json: { reference: reference.value } }));
  };
  byId("sample").onclick = async () =>
    open(await call("/api/papers/sample", { method: "POST" }), "/play");
  acceptDrops(addFiles, signal);
}

/**
 * @param {File} file
 * @param {HTMLElement} list
 */
function uploadLine(file, list) {
  const bar = element("progress", { value: 0, ariaLabel: "Upload" });
  const line = list.appendChild(element("p", { className: "notice" }, `Sending ${file.name}`, bar));
  const remove = () => line.remove();
  return {
    remove,
    advance: (/** @type {number} */ share) => void (bar.value = share),
    fail(/** @type {string} */ cause) {
      line.classList.add("error");
      fill(line, `${file.name}: ${cause}`, iconButton("close", "Dismiss", remove));
    },
  };
}

/**
 * Anywhere on the screen.
 * @param {(files: File[]) => void} add
 * @param {AbortSignal} signal
 */
function acceptDrops(add, signal) {
  const zone = byId("adding");
  /** @param {DragEvent} event */
  function handle(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    zone.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") add([...event.dataTransfer.files]);
  }
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, handle, { signal });
  }
}
