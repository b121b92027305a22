/** Keeps a paper up to date while it is being read or cleaned. */

/** @import { Listening } from "./listening.js" */
import { Problem } from "../api.js";
import { progressEvents } from "../streams.js";
import { sleep } from "../waiting.js";

const RETRY_SECONDS = 3;

/** @param {Listening} listening */
export async function followProgress(listening) {
  const { id, status, cleaning } = listening.paper;
  if (status !== "queued" && cleaning.done === cleaning.total) return;
  for await (const progress of progressEvents(id, listening.signal)) {
    listening.progress = progress;
    listening.changed();
    const { paper } = listening;
    const hasGrown = progress.passages > paper.passages.length;
    const isCleaned = progress.type === "done" && progress.cleaning.total > 0;
    if (hasGrown || isCleaned || progress.status !== paper.status) await reload(listening);
  }
}

/**
 * No later event may come to make up for a load that failed.
 * @param {Listening} listening
 */
async function reload(listening) {
  for (;;) {
    try {
      return await listening.reload();
    } catch (error) {
      if (!Problem.from(error).mayPass) throw error;
      await sleep(RETRY_SECONDS, listening.signal);
    }
  }
}
