/** The first screen: the listener's papers, and ways to add one. */

/** @import { Choices, Summary } from "../types.js" */
import { call } from "../api.js";
import { byId, showScreen, write } from "../dom.js";
import { sleep } from "../waiting.js";
import { offerAdding } from "./adding.js";
import { paperRow } from "./row.js";

const POLL_SECONDS = 1.5;

/**
 * @param {Choices} choices
 * @param {AbortSignal} signal
 */
export async function showLibrary(choices, signal) {
  const load = async () => (await call("/api/papers", { signal })).items;
  /** @type {Summary[]} */
  let papers = await load();
  /**
   * Keyed by all that a row shows, so that a refresh leaves the others and their focus alone.
   * @type {Map<string, HTMLElement>}
   */
  let rows = new Map();

  showScreen("library-screen");
  document.title = "Earmark";
  write(byId("account"), choices.accounts === "off" ? "Keys and providers" : "Account");
  const list = byId("papers");
  const search = byId("search", HTMLInputElement);

  function show() {
    const kept = rows;
    rows = new Map();
    for (const paper of papers) {
      const key = JSON.stringify(paper);
      rows.set(key, kept.get(key) ?? paperRow(paper, refresh));
    }
    for (const [key, row] of kept) if (!rows.has(key)) row.remove();
    let next = list.firstElementChild;
    for (const row of rows.values()) {
      if (row === next) next = row.nextElementSibling;
      else list.insertBefore(row, next);
    }
    byId("welcome").hidden = papers.length > 0;
    byId("shelf").hidden = byId("library-title").hidden = papers.length === 0;
    filter();
  }

  function filter() {
    const words = folded(search.value).split(/\s+/);
    let found = 0;
    [...rows.values()].forEach((row, index) => {
      const about = folded([papers[index].title, ...papers[index].authors].join(" "));
      row.hidden = !words.every((word) => about.includes(word));
      found += Number(!row.hidden);
    });
    const count = `${found} ${found === 1 ? "paper" : "papers"}`;
    write(byId("count"), found ? count : "No paper matches that");
  }

  async function refresh() {
    papers = await load();
    show();
  }

  // A stream for each paper that is being read would use up the browser's six connections.
  async function poll() {
    for (;;) {
      await sleep(POLL_SECONDS, signal);
      if (papers.some((paper) => paper.status === "queued")) await refresh().catch(() => {});
    }
  }

  search.oninput = filter;
  offerAdding(choices, refresh, signal);
  show();
  poll();
}

/**
 * Without case or accents.
 * @param {string} text
 */
function folded(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}
