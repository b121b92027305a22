/** Keeps the listener's place on the server. */

/** @import { Listening } from "./listening.js" */
import { call } from "../api.js";

const SETTLE_MILLISECONDS = 400;

/** @param {Listening} listening */
export function keepPlace(listening) {
  const { narrator, signal } = listening;
  let kept = narrator.line?.id;
  let timer = 0;

  function save() {
    clearTimeout(timer);
    const id = narrator.line?.id;
    if (id === kept) return;
    kept = id;
    const options = { method: "PUT", json: { sentence_id: id }, keepalive: true };
    // The next sentence, a connection that returns or leaving the page tries again.
    call(`/api/papers/${listening.paper.id}/place`, options).catch(() => (kept = undefined));
  }

  listening.watch(
    () => [narrator.line?.id],
    () => {
      clearTimeout(timer);
      timer = setTimeout(save, SETTLE_MILLISECONDS);
    },
  );
  for (const type of ["pagehide", "online"]) addEventListener(type, save, { signal });
  signal.addEventListener("abort", save);
}
