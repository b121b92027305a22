/** The account of a listener who is signed in, or of the one listener with accounts off. */

import { call } from "../api.js";
import { confirmed } from "../dialogs.js";
import { byId, element, fill, showScreen } from "../dom.js";
import { toast } from "../toasts.js";
import { allowanceItem } from "./allowances.js";
import { onSubmit, orToast } from "./forms.js";
import { showKeys, showProviders } from "./providers.js";
import { startTokens } from "./tokens.js";

/** @typedef {import("./types.js").Account} Account */

/** @param {Account} account */
export function showAccount(account) {
  showScreen("account-screen");
  document.title = "Account · Earmark";
  byId("library").hidden = false;
  byId("email").textContent = account.email ?? "Accounts are off: this Earmark is yours alone.";
  showState(account);
  if (account.accounts === "off") {
    for (const part of document.querySelectorAll("[data-hosted]")) part.toggleAttribute("hidden");
    return;
  }
  byId("username", HTMLInputElement).defaultValue = account.email ?? "";
  byId("sign-out").onclick = orToast(signOut);
  onSubmit(byId("password", HTMLFormElement), changePassword);
  onSubmit(byId("delete", HTMLFormElement), deleteAccount);
  startTokens();
}

/** All that a change of key or provider can alter. @param {Account} account */
function showState(account) {
  const notices = account.notices.map(({ message }) => element("p", { className: "notice" }, message));
  fill(byId("notices"), ...notices);
  fill(byId("allowances"), ...account.allowances.map(allowanceItem));
  showProviders(account, showState);
  showKeys(account, showState);
}

async function signOut() {
  await call("/api/sessions", { method: "DELETE" });
  location.replace("/account");
}

/** @param {object} fields */
async function changePassword(fields) {
  await call("/api/account/password", { method: "PUT", json: fields });
  byId("password", HTMLFormElement).reset();
  toast("Your password is changed.");
}

/** @param {object} fields */
async function deleteAccount(fields) {
  const wording = { title: "Delete your account?", action: "Delete everything", look: "danger" };
  if (!(await confirmed(wording, element("p", {}, "This cannot be undone.")))) return;
  await call("/api/account", { method: "DELETE", json: fields });
  location.replace("/account");
}
