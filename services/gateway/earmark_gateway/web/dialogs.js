/** Modal dialogs. */

import { byId, element, textButton } from "./dom.js";

/**
 * A press outside it closes it.
 * @param {HTMLDialogElement} dialog
 */
export function openDialog(dialog) {
  dialog.onpointerdown = ({ target }) => target === dialog && dialog.close();
  dialog.showModal();
}

/**
 * Whether the listener went ahead.
 *
 * @param {{title: string, action: string, look?: string}} wording
 * @param {Node[]} body
 * @returns {Promise<boolean>}
 */
export function confirmed({ title, action, look = "primary" }, ...body) {
  const dialog = element("dialog", { ariaLabel: title });
  const actions = element(
    "div",
    { className: "actions" },
    textButton("Cancel", () => dialog.close(), ""),
    element("button", { className: `button ${look}`, value: "yes" }, action),
  );
  const form = element("form", { method: "dialog" }, element("h2", {}, title), ...body, actions);
  dialog.append(form);
  byId("screen").append(dialog);
  openDialog(dialog);
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}
