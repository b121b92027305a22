/** Questions: the reading gives way to each, and carries on when its answer has been said. */

/** @import { AnswerEvent, Command, Done, Exchange } from "../types.js" */
/** @import { Listening } from "./listening.js" */
import { Problem, call } from "../api.js";
import { answerEvents } from "../streams.js";
import { toast } from "../toasts.js";
import { carryOut } from "./commands.js";
import { Turn } from "./turn.js";

/** Hearing these carried out says more than hearing them confirmed. */
const SELF_EVIDENT = ["continue", "repeat", "back", "faster", "slower"];

export class Conversation {
  /** The question that has the floor. @type {Turn | undefined} */
  turn;
  /** The answer that was being said when the listener last cut in. @type {Exchange | undefined} */
  #cutOff;
  #listening;

  /** @param {Listening} listening */
  constructor(listening) {
    this.#listening = listening;
  }

  /** Silence everything: the listener is about to ask. */
  interrupt() {
    const exchange = this.turn?.exchange;
    if (exchange) this.#cutOff = exchange.sentences.length ? exchange : undefined;
    this.dismiss();
    this.#listening.narrator.interrupt();
  }

  /** Drop the answer, if there is one. Its stream is still followed, to show how it ended. */
  dismiss() {
    if (!this.turn) return;
    this.turn.hush();
    if (!this.turn.exchange.outcome) cancel(this.turn.exchange.id);
    this.turn = undefined;
    this.#listening.changed();
  }

  /** Go back to the reading, if it was playing. */
  carryOn() {
    this.#cutOff = undefined;
    this.dismiss();
    this.#listening.narrator.carryOn();
  }

  /** @param {string} question */
  askTyped(question) {
    return this.#answer(question, this.#send({ json: { question, ...this.#setting() } }));
  }

  /** @param {Blob} recording */
  askSpoken(recording) {
    return this.#answer("", this.#send({ body: this.#form(recording, false) }));
  }

  /**
   * Have the server judge a sound, which interrupts nothing unless it was speech.
   *
   * @param {Blob} recording
   * @param {AbortSignal} withdrawn
   * @returns {Promise<boolean>} Whether it was speech.
   */
  async overhear(recording, withdrawn) {
    const events = this.#send({ body: this.#form(recording, true) });
    /** @type {AnswerEvent[]} */
    const early = [];
    for (let event; (event = (await events.next()).value);) {
      early.push(event);
      if (withdrawn.aborted) {
        cancel(early.find((first) => first.type === "question")?.id);
        break;
      }
      if (event.type === "done" && event.message) toast(event.message);
      if (event.type !== "transcript") continue;
      this.#answer("", joined(early, events));
      return true;
    }
    events.return();
    return false;
  }

  /**
   * Follow, in silence, an answer that was begun before the page was loaded.
   * @param {string} id
   * @param {string} question
   */
  recall(id, question) {
    const { replies, changed } = this.#listening;
    const turn = new Turn({ id, question, sentences: [], sources: [] }, replies, changed);
    turn.hush();
    this.#listening.exchanged(turn.exchange);
    return this.#follow(turn, this.#send(id));
  }

  /**
   * Say an earlier answer again.
   * @param {Exchange} exchange
   */
  async repeat(exchange) {
    const turn = this.#begin(exchange);
    exchange.sentences.forEach((sentence, index) => turn.say(sentence.audio_url, index));
    await this.#end(turn);
  }

  /**
   * @param {string} question
   * @param {AsyncIterable<AnswerEvent>} events
   */
  async #answer(question, events) {
    const stage = question ? "reading" : "transcribing";
    const turn = this.#begin({ question, stage, sentences: [], sources: [] });
    await this.#follow(turn, events);
    await this.#end(turn);
    return turn.exchange;
  }

  /**
   * @param {Turn} turn
   * @param {AsyncIterable<AnswerEvent>} events
   */
  async #follow(turn, events) {
    /** @type {Command | undefined} */
    let command;
    try {
      for await (const event of events) {
        if (event.type === "command") command = event;
        else if (event.type === "done") this.#conclude(turn, event, command);
        else this.#take(turn, event);
        this.#listening.exchanged(turn.exchange);
      }
    } catch (error) {
      this.#listening.signal.throwIfAborted();
      const { message } = Problem.from(error);
      this.#conclude(turn, { type: "done", outcome: "error", message, sources: [] });
      this.#listening.exchanged(turn.exchange);
    }
  }

  /** @param {Exchange} exchange */
  #begin(exchange) {
    this.interrupt();
    const { replies, changed } = this.#listening;
    replies.keepOnly([]);
    this.turn = new Turn(exchange, replies, changed);
    this.#listening.exchanged(exchange);
    return this.turn;
  }

  /**
   * @param {Turn} turn
   * @param {AnswerEvent} event
   */
  #take(turn, event) {
    const { exchange } = turn;
    if (event.type === "question" && !exchange.id) {
      exchange.id = event.id;
      if (turn !== this.turn) cancel(event.id);
    } else if (event.type === "stage") exchange.stage = event.stage;
    else if (event.type === "transcript") exchange.question = event.text;
    else if (event.type === "sentence") {
      turn.say(event.audio_url, exchange.sentences.push(event) - 1);
    }
  }

  /**
   * @param {Turn} turn
   * @param {Done} done
   * @param {Command} [command]
   */
  #conclude(turn, { outcome, message, sources, audio_url: line }, command) {
    Object.assign(turn.exchange, { outcome, message, sources });
    if (turn !== this.turn) return;
    const isShown = turn.exchange.question && !command;
    if (message && !isShown) toast(message);
    if (command?.name === "repeat" && this.#cutOff) return void this.repeat(this.#cutOff);
    if (command) carryOut(command, this.#listening);
    // The line after a good answer is "Back to the paper."
    const staysPaused = outcome === "answered" && this.#listening.narrator.state === "paused";
    if (!staysPaused && !SELF_EVIDENT.includes(command?.name ?? "")) turn.say(line);
  }

  /** @param {Turn} turn */
  async #end(turn) {
    await turn.said;
    if (turn === this.turn) this.carryOn();
  }

  #setting() {
    const { narrator, voice, lang } = this.#listening;
    return { sentence_id: narrator.line?.id, voice: voice.id, lang };
  }

  /**
   * @param {Blob} recording
   * @param {boolean} handsFree
   */
  #form(recording, handsFree) {
    const form = new FormData();
    const fields = { ...this.#setting(), hands_free: String(handsFree) };
    for (const [name, value] of Object.entries(fields)) form.set(name, value ?? "");
    form.set("audio", recording);
    return form;
  }

  /** @param {import("../api.js").Options | string} question */
  #send(question) {
    return answerEvents(this.#listening.paper.id, question, this.#listening.signal);
  }
}

/**
 * If this fails, the answer is written but never heard.
 * @param {string | undefined} id
 */
function cancel(id) {
  if (id) call(`/api/questions/${id}/cancel`, { method: "POST" }).catch(() => {});
}

/**
 * @param {AnswerEvent[]} first
 * @param {AsyncIterable<AnswerEvent>} rest
 */
async function* joined(first, rest) {
  yield* first;
  yield* rest;
}
