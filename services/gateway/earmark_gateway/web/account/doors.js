/** The three ways in. Each ends in the library. */

import { call } from "../api.js";
import { byId, showScreen } from "../dom.js";
import { onSubmit } from "./forms.js";

export function showSignIn() {
  showDoor("sign-in-screen", "/api/sessions", {});
  byId(document.documentElement.dataset.accounts === "open" ? "by-invite" : "open-to-all").remove();
}

/** @param {string} invite */
export function showSignUp(invite) {
  showDoor("sign-up-screen", "/api/accounts", { invite });
}

/** @param {string} token */
export function showReset(token) {
  showDoor("reset-screen", "/api/password-resets", { token });
}

/** @param {string} screen @param {string} path @param {Record<string, string>} fromLink */
function showDoor(screen, path, fromLink) {
  showScreen(screen);
  byId("library").hidden = true;
  const form = onSubmit(byId("door", HTMLFormElement), async (fields) => {
    await call(path, { method: "POST", json: { ...fields, ...fromLink } });
    location.replace("/");
  });
  document.title = `${form.querySelector("h1")?.textContent} · Earmark`;
  form.querySelector("input")?.focus();
}
