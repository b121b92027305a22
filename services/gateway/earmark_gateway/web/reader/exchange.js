/** One question and its answer, as a card that grows while the answer comes. */

/** @import { Exchange, Source } from "../types.js" */
import { call } from "../api.js";
import { confirmed } from "../dialogs.js";
import { element, fill, icon, iconButton, write } from "../dom.js";
import { typeset } from "../notation.js";

const STAGES = {
  transcribing: "Working out what you said…",
  reading: "Looking in the paper…",
  checking: "Checking against the paper…",
  retrying: "That did not pass the check. Trying again…",
};

const WHO_SEES =
  "The operator of this Earmark will see this question and its answer, the questions just " +
  "before it, your note and the paper.";

/** @param {Exchange} exchange */
export function stageOf({ outcome, stage }) {
  return outcome || !stage ? "" : STAGES[stage];
}

/** @typedef {{hasPages: boolean, showSource: (id: string) => void, repeat: () => void}} Actions */

export class ExchangeCard {
  #question = element("h3", { dir: "auto" });
  #answer = element("p", { className: "answer", dir: "auto" });
  #stage = element("p", { className: "stage hint" });
  #ending = element("div", { className: "ending" });
  /**
   * Passages are lettered as they are first cited: a number would blend with the figures.
   * @type {string[]}
   */
  #cited = [];
  #exchange;
  #actions;

  /**
   * @param {Exchange} exchange
   * @param {Actions} actions
   */
  constructor(exchange, actions) {
    this.#exchange = exchange;
    this.#actions = actions;
    const parts = [this.#question, this.#answer, this.#stage, this.#ending];
    this.element = element("li", { className: "exchange" }, ...parts);
    this.update();
  }

  update() {
    const { question, sentences, outcome } = this.#exchange;
    write(this.#question, question);
    write(this.#stage, stageOf(this.#exchange));
    for (const { text, cites } of sentences.slice(this.#answer.children.length)) {
      const letters = cites.map((id) => this.#letter(id)).join(", ");
      const mark = element("span", { className: "cite", title: `Source ${letters}` }, letters);
      this.#answer.append(element("span", {}, ...typeset(text), letters && mark), " ");
    }
    if (outcome && !this.element.dataset.outcome) {
      this.element.dataset.outcome = outcome;
      this.#end();
    }
  }

  /** @param {number | undefined} index */
  markSaying(index) {
    [...this.#answer.children].forEach((span, at) => span.classList.toggle("saying", at === index));
  }

  /** @param {string} id */
  #letter(id) {
    const place = this.#cited.indexOf(id) + 1 || this.#cited.push(id);
    return String.fromCharCode(64 + place);
  }

  #end() {
    const { id, outcome, message, sources, sentences } = this.#exchange;
    const verdict =
      outcome === "answered"
        ? element("p", { className: "verdict" }, icon("check"), "Checked against the paper")
        : element("p", { className: "verdict" }, message);
    const isSpoken = sentences.some((sentence) => sentence.audio_url);
    fill(
      this.#ending,
      sources.length > 0 && element("ol", {}, ...sources.map((source) => this.#source(source))),
      element(
        "footer",
        {},
        verdict,
        isSpoken && iconButton("again", "Hear this answer again", this.#actions.repeat),
        id && outcome !== "error" && flagButton(this.#exchange),
      ),
    );
  }

  /** @param {Source} source */
  #source({ id, section, page, text }) {
    const where = [section, this.#actions.hasPages && `page ${page}`].filter(Boolean).join(" · ");
    const button = element(
      "button",
      { type: "button", className: "source-link", onclick: () => this.#actions.showSource(id) },
      element("span", { className: "cite" }, this.#letter(id)),
      element("strong", {}, ...typeset(where || "The paper")),
      element("span", { className: "hint", ariaHidden: "true" }, ...typeset(text.slice(0, 160))),
    );
    return element("li", {}, button);
  }
}

/** @param {Exchange} exchange */
function flagButton(exchange) {
  const path = `/api/questions/${exchange.id}/flag`;
  const button = iconButton("flag", "Flag this answer as wrong", async () => {
    if (exchange.flagged) await call(path, { method: "DELETE" });
    else {
      const note = await askWhatIsWrong();
      if (note === undefined) return;
      await call(path, { method: "PUT", json: { note } });
    }
    button.ariaPressed = String((exchange.flagged = !exchange.flagged));
  });
  button.ariaPressed = String(Boolean(exchange.flagged));
  return button;
}

/** Nothing if the listener thinks better of it. */
async function askWhatIsWrong() {
  const note = element("textarea", { className: "input", rows: 3, maxLength: 1000 });
  const label = element("span", {}, "What is wrong? (optional)");
  const goesAhead = await confirmed(
    { title: "Flag this answer as wrong", action: "Flag it" },
    element("p", {}, WHO_SEES),
    element("label", { className: "field" }, label, note),
  );
  return goesAhead ? note.value : undefined;
}
