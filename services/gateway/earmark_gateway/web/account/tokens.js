/** API tokens. */

import { call } from "../api.js";
import { byId, element, fill, textButton } from "../dom.js";
import { toast } from "../toasts.js";
import { onSubmit, orToast } from "./forms.js";

const PATH = "/api/account/tokens";

export function startTokens() {
  const secret = byId("token", HTMLInputElement);
  const form = onSubmit(byId("new-token", HTMLFormElement), async (json) => {
    secret.value = (await call(PATH, { method: "POST", json })).token;
    byId("fresh-token").hidden = false;
    form.reset();
    secret.focus();
    secret.select();
    await showTokens();
  });
  // There is no clipboard for a page that came over plain HTTP.
  byId("copy").hidden = !navigator.clipboard;
  byId("copy").onclick = () => navigator.clipboard.writeText(secret.value).then(() => toast("Copied."));
  orToast(showTokens)();
}

async function showTokens() {
  const list = byId("tokens");
  fill(list, ...(await call(PATH)).items.map(tokenItem));
}

/** @param {import("./types.js").Token} token */
function tokenItem({ id, name, used_at }) {
  const revoke = orToast(async () => {
    await call(`${PATH}/${id}`, { method: "DELETE" });
    byId("fresh-token").hidden = true;
    byId("new-token").querySelector("button")?.focus();
    toast("The token is revoked.");
    await showTokens();
  });
  const day = used_at && new Date(used_at * 1000).toLocaleDateString("en", { dateStyle: "medium" });
  const use = element("p", { className: "hint" }, day ? `Last used ${day}` : "Never used");
  const button = Object.assign(textButton("Revoke", revoke), { ariaLabel: `Revoke ${name}` });
  return element("li", { className: "row" }, element("div", {}, element("strong", {}, name), use), button);
}
