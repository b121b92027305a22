/** The panel of questions and answers: a column at a desk, a sheet on a phone. */

/** @import { Listening } from "../listening/listening.js" */
/** @import { Exchange } from "../types.js" */
/** @import { Desk } from "./desk.js" */
import { call } from "../api.js";
import { byId } from "../dom.js";
import { ExchangeCard } from "./exchange.js";

const AT_ONCE = 30;

export class Questions {
  /** @type {Map<Exchange, ExchangeCard>} */
  #cards = new Map();
  /** When the earliest that is shown was asked. @type {number | undefined} */
  #earliest;
  #list = byId("exchanges");
  #scroller = byId("history");
  #listening;
  #desk;

  /**
   * @param {Listening} listening
   * @param {Desk} desk
   */
  constructor(listening, desk) {
    this.#listening = listening;
    this.#desk = desk;
    listening.onExchange = (exchange) => this.#show(exchange);
    const { conversation } = listening;
    /** @type {ExchangeCard | undefined} */
    let saying;
    listening.watch(
      () => [conversation.turn, conversation.turn?.saying],
      () => {
        const { turn } = conversation;
        saying?.markSaying(undefined);
        saying = turn && this.#cards.get(turn.exchange);
        saying?.markSaying(turn?.saying);
        byId("carry-on").hidden = !turn;
      },
    );
    byId("quoting").hidden = listening.choices.text_provider !== "local";
    byId("carry-on").onclick = () => conversation.carryOn();
    byId("earlier").onclick = () => this.#loadEarlier();
    byId("show-questions").onclick = () => this.#open(!this.#isOpen);
    byId("hide-questions").onclick = () => this.#open(false);
    const unfinished = JSON.parse(sessionStorage.getItem(this.#unfinishedKey) ?? "null");
    if (unfinished) conversation.recall(unfinished.id, unfinished.question);
    this.#loadEarlier().then(() => this.#scrollToLatest());
  }

  offerTyping() {
    this.#open(true);
    byId("question").focus();
  }

  /** History has only the answers that have ended, so a reload would lose one that has not. */
  get #unfinishedKey() {
    return `earmark.unfinished.${this.#listening.paper.id}`;
  }

  get #isOpen() {
    return byId("questions").classList.contains("open");
  }

  /** @param {boolean} open */
  #open(open) {
    if (open === this.#isOpen) return;
    byId("questions").classList.toggle("open", open);
    byId("show-questions").ariaExpanded = String(open);
    if (open) this.#scrollToLatest();
  }

  /**
   * A command, or a recording with no words in it, leaves no card.
   * @param {Exchange} exchange
   */
  #show(exchange) {
    const { id, question, outcome } = exchange;
    if (outcome) sessionStorage.removeItem(this.#unfinishedKey);
    else if (id) sessionStorage.setItem(this.#unfinishedKey, JSON.stringify({ id, question }));
    let card = this.#cards.get(exchange);
    if (outcome === "command") {
      card?.element.remove();
      this.#cards.delete(exchange);
    } else if (question && !card?.element.dataset.outcome) {
      if (!card) this.#list.append((card = this.#card(exchange)).element);
      card.update();
      if (exchange.sentences.length || outcome) this.#open(true);
      this.#scrollToLatest();
    }
  }

  #scrollToLatest() {
    this.#list.lastElementChild?.scrollIntoView({ block: "start" });
  }

  /** @param {Exchange} exchange */
  #card(exchange) {
    const { paper, talk, conversation } = this.#listening;
    const card = new ExchangeCard(exchange, {
      hasPages: paper.pages.length > 0,
      showSource: (id) => {
        this.#open(false);
        this.#desk.showSource(id);
      },
      repeat: () => {
        talk.cancel();
        conversation.repeat(exchange);
      },
    });
    this.#cards.set(exchange, card);
    return card;
  }

  async #loadEarlier() {
    const { paper, signal } = this.#listening;
    const before = this.#earliest ? `&before=${this.#earliest}` : "";
    /** @type {{items: (Exchange & {created_at: number})[]}} */
    const { items } = await call(`/api/papers/${paper.id}/questions?limit=${AT_ONCE}${before}`, {
      signal,
    });
    const shown = new Set([...this.#cards.keys()].map(({ id }) => id));
    const fromEnd = this.#scroller.scrollHeight - this.#scroller.scrollTop;
    const cards = items.filter(({ id }) => !shown.has(id)).map((item) => this.#card(item));
    this.#list.prepend(...cards.map((card) => card.element));
    this.#earliest = items[0]?.created_at;
    byId("earlier").hidden = items.length < AT_ONCE;
    this.#scroller.scrollTop = this.#scroller.scrollHeight - fromEnd;
  }
}
