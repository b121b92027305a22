/** Taking a paper along: an audiobook, and notes as Markdown. */

/** @import { Listening } from "../listening/listening.js" */
/** @import { Estimate, Export } from "../types.js" */
import { Problem, call } from "../api.js";
import { openDialog } from "../dialogs.js";
import { byId, element, fill, iconButton, write } from "../dom.js";
import { toast } from "../toasts.js";
import { sleep } from "../waiting.js";
import { duration, megabytes } from "../wording.js";

const POLL_SECONDS = 1;

/** @param {Listening} listening */
export function offerExports(listening) {
  const { signal } = listening;
  const path = `/api/papers/${listening.paper.id}`;
  const dialog = byId("exports", HTMLDialogElement);
  const start = byId("start-export", HTMLButtonElement);
  /** @type {Map<string, {item: Export, row: HTMLElement}>} */
  let shown = new Map();

  /**
   * A toast would lie under the dialog.
   * @param {() => Promise<unknown>} action
   */
  async function attempt(action) {
    write(byId("export-trouble"), "");
    try {
      await action();
      await refresh();
    } catch (error) {
      if (!signal.aborted) write(byId("export-trouble"), Problem.from(error).message);
    }
  }

  async function refresh() {
    /** @type {{items: Export[]}} */
    const { items } = await call(`${path}/exports`, { signal });
    const before = shown;
    shown = new Map(
      items.map((item) => [item.id, { item, row: rowFor(item, before.get(item.id)) }]),
    );
    const [list, rows] = [byId("audiobooks"), [...shown.values()].map(({ row }) => row)];
    const isSame = rows.length === before.size && rows.every((row) => row.isConnected);
    if (!isSame) fill(list, ...rows);
  }

  /**
   * @param {Export} item
   * @param {{item: Export, row: HTMLElement} | undefined} earlier
   */
  function rowFor(item, earlier) {
    if (earlier?.item.status === item.status) {
      earlier.row.firstElementChild?.replaceWith(standing(item));
      return earlier.row;
    }
    if (earlier && !dialog.open) toast(item.error ?? "Your audiobook is ready to download.");
    const remove = () => attempt(() => call(`/api/exports/${item.id}`, { method: "DELETE" }));
    return audiobookRow(item, remove);
  }

  async function poll() {
    for (;;) {
      await sleep(POLL_SECONDS, signal);
      const isMaking = [...shown.values()].some(({ item }) => item.status === "queued");
      if (isMaking) await refresh().catch(() => {});
    }
  }

  /** Nothing can be started before its size has been shown. */
  async function showEstimate() {
    start.disabled = true;
    const { id, label } = listening.voice;
    const estimate = await call(`${path}/exports/estimate?voice=${id}`, { signal });
    write(byId("estimate"), describe(estimate, label));
    start.disabled = false;
  }

  byId("notes", HTMLAnchorElement).href = `${path}/notes`;
  byId("show-exports").onclick = () => {
    openDialog(dialog);
    attempt(showEstimate);
  };
  start.onclick = () => {
    const format = new FormData(byId("exports-form", HTMLFormElement)).get("format");
    const json = { format, voice: listening.voice.id };
    attempt(() => call(`${path}/exports`, { method: "POST", json }));
  };
  poll();
}

/**
 * @param {Estimate} estimate
 * @param {string} voice
 */
function describe({ paid, seconds, characters, rupees }, voice) {
  const length = `About ${duration(seconds)}, in English. Voice: ${voice}.`;
  if (!paid) return length;
  if (!characters) return `${length} All of it has been voiced already, so it costs nothing more.`;
  const cost = rupees.toLocaleString("en-IN", { style: "currency", currency: "INR" });
  const count = characters.toLocaleString("en");
  return `${length} It is a paid voice: ${count} characters to voice, for about ${cost}.`;
}

/**
 * @param {Export} item
 * @param {() => void} remove
 */
function audiobookRow(item, remove) {
  const name = item.format.toUpperCase();
  const link = { className: "button small primary", href: item.file_url ?? "", download: "" };
  return element(
    "li",
    {},
    standing(item),
    item.file_url && element("a", link, "Download"),
    item.status === "queued"
      ? iconButton("close", `Stop making the ${name}`, remove)
      : iconButton("delete", `Delete the ${name}`, remove),
  );
}

/** @param {Export} item */
function standing({ format, status, error, done, total, size }) {
  const name = format.toUpperCase();
  if (status === "failed") return element("div", { className: "error" }, `${name}: ${error}`);
  if (status === "ready") return element("div", {}, `${name} · ${megabytes(size)}`);
  const isVoicing = done < total;
  const text = isVoicing ? `${name} · ${Math.floor((100 * done) / total)}%` : `${name} · working…`;
  const amount = isVoicing && { max: total, value: done };
  return element("div", {}, text, element("progress", { ariaLabel: name, ...amount }));
}
