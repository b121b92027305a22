/** Short messages that go away by themselves. */

import { byId, element } from "./dom.js";

const MOST_AT_ONCE = 2;

/** @param {string} message */
export function toast(message) {
  const shelf = byId("toasts");
  const others = [...shelf.children];
  others.find((other) => other.textContent === message)?.remove();
  if (shelf.children.length >= MOST_AT_ONCE) shelf.firstElementChild?.remove();
  const shown = shelf.appendChild(element("p", {}, message));
  setTimeout(() => shown.remove(), 2000 + 70 * message.length);
}
