/** Shows the screen that the address names: the library, or #/papers/ID. */

import { Problem, call } from "./api.js";
import { byId, showScreen, write } from "./dom.js";
import { showLibrary } from "./library/library.js";
import { showReader } from "./reader/reader.js";
import { toast } from "./toasts.js";

const AFTER_SIGN_IN = "earmark.afterSignIn";

let visit = new AbortController();

async function route() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const [, paperId, play] = location.hash.match(/^#\/papers\/([\w-]+)(\/play)?$/) ?? [];
  if (play) history.replaceState(null, "", `#/papers/${paperId}`);
  byId("screen").inert = true;
  try {
    const choices = await call("/api/choices", { signal });
    if (paperId) await showReader(paperId, choices, { play: Boolean(play), signal });
    else await showLibrary(choices, signal);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    visit.abort();
    if (error.status === 401) return sessionStorage.setItem(AFTER_SIGN_IN, location.hash);
    showScreen("trouble-screen");
    write(byId("trouble"), error.message);
    byId("try-again").onclick = route;
  }
}

// An action that the gateway refuses needs no handler of its own to be explained.
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Problem) toast(event.reason.message);
  else if (event.reason?.name !== "AbortError") return;
  event.preventDefault();
});
if (!location.hash) history.replaceState(null, "", sessionStorage.getItem(AFTER_SIGN_IN));
sessionStorage.removeItem(AFTER_SIGN_IN);
addEventListener("hashchange", route);
route();
