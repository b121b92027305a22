/** The listener's own keys, and their choice of providers. */

import { call } from "../api.js";
import { byId, element, fill, textButton } from "../dom.js";
import { toast } from "../toasts.js";
import { onSubmit, orToast } from "./forms.js";

/** @typedef {import("./types.js").Account} Account */
/** @typedef {(account: Account) => void} OnChange */

const NAMES = { sarvam: "Sarvam", claude: "Claude", openai: "This server's model" };
const KEY_NAMES = { sarvam: "Sarvam key", claude: "Anthropic key" };

/** @param {Account} account @param {OnChange} onChange */
export function showProviders(account, onChange) {
  const kinds = /** @type {const} */ ([
    ["text_provider", account.text_options, "Local: quotes the paper"],
    ["speech_provider", account.speech_options, "Local voices"],
  ]);
  for (const [field, options, local] of kinds) {
    const menu = byId(field, HTMLSelectElement);
    const choices = options.map(({ name, paid_by }) => {
      const whose = paid_by === "listener" ? "your key" : "provided here";
      return new Option(name === "local" ? local : `${NAMES[name]}: ${whose}`, name);
    });
    fill(menu, ...choices);
    menu.value = account[field];
    menu.onchange = orToast(async () => {
      try {
        const json = { [field]: menu.value };
        account = await call("/api/account/providers", { method: "PATCH", json });
        toast("Saved.");
      } finally {
        onChange(account);
      }
    });
  }
}

/** @param {Account} account @param {OnChange} onChange */
export function showKeys(account, onChange) {
  byId("no-keys").hidden = account.can_keep_keys;
  const rows = Object.entries(KEY_NAMES).map(([vendor, label]) => {
    /** @param {import("../api.js").Options} options @param {string} done */
    const change = async (options, done) => {
      onChange(await call(`/api/account/keys/${vendor}`, options));
      byId(`key-${vendor}`).querySelector("button")?.focus();
      toast(`Your ${label} is ${done}.`);
    };
    const stored = account.keys.find((key) => key.vendor === vendor);
    const row = stored
      ? storedKey(label, stored.readable, orToast(() => change({ method: "DELETE" }, "removed")))
      : onSubmit(keyForm(label), (json) => change({ method: "PUT", json }, "saved"));
    return Object.assign(row, { id: `key-${vendor}`, hidden: !stored && !account.can_keep_keys });
  });
  fill(byId("keys"), ...rows);
}

/** @param {string} label @param {boolean} readable @param {() => unknown} remove */
function storedKey(label, readable, remove) {
  const state = readable
    ? element("p", { className: "hint" }, "Saved")
    : element("p", { className: "error" }, "It can no longer be read. Remove it and save it again.");
  const button = Object.assign(textButton("Remove", remove), { ariaLabel: `Remove ${label}` });
  const about = element("div", {}, element("strong", {}, label), state);
  return element("div", { className: "row" }, about, button);
}

/** @param {string} label */
function keyForm(label) {
  const input = element("input", {
    className: "input",
    name: "key",
    type: "password",
    // Browsers ignore "off" here, and would fill in the account's password.
    autocomplete: "new-password",
    required: true,
  });
  return element(
    "form",
    { className: "inline", method: "post" },
    element("label", { className: "field" }, element("span", {}, label), input),
    element("button", { className: "button", ariaLabel: `Save ${label}` }, "Save"),
    element("p", { className: "error", role: "alert" }),
  );
}
