/** What the listener should know about a paper: how far its reading has come, and its notices. */

/** @import { Listening } from "../listening/listening.js" */
/** @import { Notice, Progress } from "../types.js" */
import { call } from "../api.js";
import { byId, element, fill, iconButton, textButton } from "../dom.js";
import { followProgress } from "../listening/progress.js";
import { prefer, preferences } from "../preferences.js";

/** It never changes, so once dismissed it stays away. */
const OVER_CAP = "over_cap";

/** @param {Listening} listening */
export function showNotices(listening) {
  const { id } = listening.paper;
  const dismissed = new Set();

  async function retryCleaning() {
    await call(`/api/papers/${id}/cleaning/retry`, { method: "POST" });
    await listening.reload();
    await followProgress(listening);
  }

  /** @param {Notice} notice */
  function noticeLine({ code, message }) {
    const line = element(
      "p",
      { className: "notice" },
      element("span", {}, message),
      code === "cleaning_fell_back" && textButton("Try again", retryCleaning),
      iconButton("close", "Dismiss", () => {
        dismissed.add(message);
        if (code === OVER_CAP) prefer({ toldOfCap: [id, ...preferences.toldOfCap].slice(0, 100) });
        line.remove();
      }),
    );
    return line;
  }

  /** @param {Notice} notice */
  function isNews({ code, message }) {
    return !dismissed.has(message) && !(code === OVER_CAP && preferences.toldOfCap.includes(id));
  }

  listening.watch(
    () => [listening.paper, listening.choices],
    () => {
      const { error } = listening.paper;
      const notices = [...listening.paper.notices, ...listening.choices.notices];
      const back = element("a", { href: "#/", className: "button small" }, "Back to the library");
      const failure = error && element("p", { className: "notice error" }, error, back);
      const lines = notices.filter(isNews).map(noticeLine);
      fill(byId("notices"), failure, ...lines);
    },
  );
  listening.watch(
    () => [listening.progress],
    () => fill(byId("under-way"), listening.progress && progressLine(listening.progress)),
  );
}

/** @param {Progress} progress */
function progressLine({ type, status, stage, pages_scanned, pages_to_scan, passages, cleaning }) {
  /**
   * @param {string} text
   * @param {{value?: number, max?: number}} [amount]
   */
  const line = (text, amount) =>
    element(
      "p",
      { className: "notice" },
      text,
      element("progress", { ariaLabel: text, ...amount }),
    );
  if (type === "done") return null;
  if (status !== "queued") {
    const amount = { max: cleaning.total, value: cleaning.done };
    return line("Polishing how it is read aloud. You can listen meanwhile.", amount);
  }
  if (stage === "fetching") return line("Fetching it from arXiv…");
  if (stage !== "scanning") return line("Reading the paper…");
  const meanwhile = passages ? " You can listen meanwhile." : "";
  const amount = { max: pages_to_scan, value: pages_scanned };
  return line(`Reading the scan: ${pages_scanned} of ${pages_to_scan} pages.${meanwhile}`, amount);
}
