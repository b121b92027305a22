/** Sending a form or a button's request, and saying what went wrong. */

import { Problem } from "../api.js";
import { toast } from "../toasts.js";

/**
 * A failure is shown in the form's alert. Submitting again does nothing until it has ended.
 *
 * @param {HTMLFormElement} form
 * @param {(fields: Record<string, FormDataEntryValue>) => Promise<unknown>} send
 */
export function onSubmit(form, send) {
  const alert = /** @type {HTMLElement} */ (form.querySelector("[role=alert]"));
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    alert.textContent = "";
    try {
      await send(Object.fromEntries(new FormData(form)));
    } catch (error) {
      alert.textContent = Problem.from(error).message;
    } finally {
      form.ariaBusy = null;
    }
  };
  return form;
}

/** @param {() => Promise<unknown>} action */
export function orToast(action) {
  return () => action().catch((error) => toast(Problem.from(error).message));
}
