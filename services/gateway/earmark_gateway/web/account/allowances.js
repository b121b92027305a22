/** What is left of each allowance. */

import { element } from "../dom.js";

const SOON_MILLISECONDS = 24 * 3600 * 1000;

/** @param {number} amount */
const count = (amount) => Math.floor(amount).toLocaleString("en");

/** @type {Record<string, [label: string, figure: (amount: number) => string, unit: string]>} */
const WORDING = {
  papers: ["Papers", count, ""],
  storage: ["Storage", (bytes) => count(bytes / 2 ** 20), " MB"],
  questions: ["Questions", count, " today"],
  cleaned: ["Cleaning and translating", count, " characters"],
  spoken: ["Sarvam voices", count, " characters"],
  rupees: ["Spending on this server's keys", (rupees) => `₹${count(rupees)}`, ""],
};

/** @param {import("./types.js").Allowance} allowance */
export function allowanceItem({ name, left, limit, renews_at }) {
  const [label, figure, unit] = WORDING[name];
  const renewal = renews_at ? ` · renews ${when(new Date(renews_at * 1000))}` : "";
  return element(
    "li",
    {},
    element("strong", {}, label),
    element("progress", { max: limit || 1, value: left, ariaLabel: `${label} left` }),
    element("span", { className: "hint" }, `${figure(left)} of ${figure(limit)}${unit}${renewal}`),
  );
}

/** @param {Date} date */
function when(date) {
  return date.getTime() - Date.now() < SOON_MILLISECONDS
    ? `at ${date.toLocaleTimeString("en", { timeStyle: "short" })}`
    : date.toLocaleDateString("en", { month: "short", day: "numeric" });
}
