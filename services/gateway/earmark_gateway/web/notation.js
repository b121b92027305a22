/** A paper's text marks what is lowered or raised as d_{model} and W^{Q}. */

import { element } from "./dom.js";

const MARKED = /([_^])\{((?:[^{}]|\{[^{}]*\})*)\}/g;

/**
 * @param {string} text
 * @returns {(Node | string)[]}
 */
export function typeset(text) {
  const parts = [];
  let end = 0;
  for (const { 0: whole, 1: mark, 2: inner, index } of text.matchAll(MARKED)) {
    const shifted = element(mark === "_" ? "sub" : "sup", {}, ...typeset(inner));
    parts.push(text.slice(end, index), shifted);
    end = index + whole.length;
  }
  return [...parts, text.slice(end)];
}

/**
 * For where there can be no elements, such as a lock screen.
 * @param {string} text
 */
export function plain(text) {
  return text.replace(MARKED, "$2");
}
