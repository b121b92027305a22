/** One open paper: all that is going on, and all that a listener can do. Views watch it. */

/** @import { Choices, Exchange, Paper, Progress } from "../types.js" */
/** @import { Line } from "./script.js" */
import { call } from "../api.js";
import { prefer, preferences } from "../preferences.js";
import { HandsFree } from "../voice/hands-free.js";
import { Talk } from "../voice/talk.js";
import { Bookmarks } from "./bookmarks.js";
import { chosen } from "./choice.js";
import { Clips } from "./clips.js";
import { Conversation } from "./conversation.js";
import { Narrator } from "./narrator.js";
import { Script } from "./script.js";
import { speaker } from "./speaker.js";

const SPEED = { least: 0.5, most: 3, step: 0.25 };

export class Listening {
  /** @type {Progress | undefined} */
  progress;
  /** Counts the moves that the listener made, as against those of the reading. */
  moves = 0;
  /** Told each time that an exchange begins or grows. @type {(exchange: Exchange) => void} */
  onExchange = () => {};
  /** @type {(() => void)[]} */
  #watchers = [];
  #isDue = false;
  #loads = 0;
  #heardOtherVoice = false;
  #heardOtherLanguage = false;

  /**
   * @param {string} paperId
   * @param {Choices} choices
   * @param {AbortSignal} signal
   */
  static async open(paperId, choices, signal) {
    return new Listening(await load(paperId, choices, signal), choices, signal);
  }

  /**
   * @param {Paper} paper
   * @param {Choices} choices
   * @param {AbortSignal} signal Closes it.
   */
  constructor(paper, choices, signal) {
    this.choices = choices;
    this.signal = signal;
    this.script = new Script(paper);
    this.narration = new Clips((headers, url) => this.#explain(headers, url));
    this.replies = new Clips(() => {});
    this.narrator = new Narrator(this.script, this.narration, this.changed);
    this.conversation = new Conversation(this);
    this.talk = new Talk(this.conversation, this.changed);
    this.handsFree = new HandsFree(this.conversation, this.talk, this.changed);
    this.bookmarks = new Bookmarks(paper.id, this.changed);
    speaker.speed = preferences.speed;
    speaker.addEventListener("silenced", () => this.pause(), { signal });
    signal.addEventListener("abort", () => this.#close());
  }

  get paper() {
    return this.script.paper;
  }

  get voice() {
    return chosen(this.choices).voice;
  }

  get lang() {
    return chosen(this.choices).language.id;
  }

  /** Whether anything is being said, or soon will be. */
  get isActive() {
    const isAsking = Boolean(this.conversation.turn) || this.talk.state !== "idle";
    return isAsking || this.narrator.state !== "paused";
  }

  /**
   * Call `show` now, and again whenever one of the values that `read` gives has changed.
   *
   * @param {() => unknown[]} read @param {() => void} show
   */
  watch(read, show) {
    let last = read();
    show();
    this.#watchers.push(() => {
      const now = read();
      if (now.every((value, index) => value === last[index])) return;
      last = now;
      show();
    });
  }

  /** Watchers run once the current step is over, so they never see half of a change. */
  changed = () => {
    if (this.#isDue) return;
    this.#isDue = true;
    queueMicrotask(() => {
      this.#isDue = false;
      if (!this.signal.aborted) for (const watcher of this.#watchers) watcher();
    });
  };

  /** @param {Exchange} exchange */
  exchanged(exchange) {
    this.onExchange(exchange);
    const hasModel = this.choices.text_provider !== "local";
    if (exchange.outcome === "quoted" && hasModel) this.reloadChoices();
    this.changed();
  }

  play() {
    this.talk.cancel();
    this.conversation.carryOn();
    this.narrator.play();
  }

  pause() {
    this.talk.cancel();
    this.conversation.dismiss();
    this.narrator.pause();
  }

  toggle() {
    if (this.isActive) this.pause();
    else this.play();
  }

  /** @param {Line} line */
  moveTo(line) {
    this.moves++;
    this.narrator.moveTo(line);
  }

  /**
   * Leave any answer and move, playing or paused as before.
   * @param {Line | undefined} line
   */
  goTo(line) {
    if (!line) return;
    this.talk.cancel();
    this.moveTo(line);
    this.conversation.carryOn();
  }

  /** @param {Line | undefined} line */
  playFrom(line) {
    if (!line) return;
    this.moveTo(line);
    this.play();
  }

  /** @param {1 | -1} direction */
  step(direction) {
    if (this.narrator.line) this.goTo(this.script.next(this.narrator.line, direction));
  }

  /** @param {1 | -1} direction */
  stepSection(direction) {
    if (this.narrator.line) this.goTo(this.script.nextHeading(this.narrator.line, direction));
  }

  /** @param {number} speed */
  setSpeed(speed) {
    prefer({ speed: Number(Math.min(Math.max(speed, SPEED.least), SPEED.most).toFixed(2)) });
    speaker.speed = preferences.speed;
    this.changed();
  }

  /** @param {1 | -1} direction */
  changeSpeed(direction) {
    this.setSpeed(preferences.speed + direction * SPEED.step);
  }

  /**
   * The current sentence starts again in the new voice.
   * @param {{voice?: string, lang?: string}} choice
   */
  async choose(choice) {
    prefer(choice);
    this.changed();
    await this.reload();
    this.narrator.moveTo(this.narrator.line);
  }

  /** Their notices tell of an allowance that has run out. */
  async reloadChoices() {
    this.choices = await call("/api/choices", { signal: this.signal });
    this.changed();
  }

  async reload() {
    const number = ++this.#loads;
    const paper = await load(this.paper.id, this.choices, this.signal);
    if (number !== this.#loads) return;
    this.narrator.script = this.script = new Script(paper);
    this.changed();
  }

  /**
   * Fetch the notice that says why a clip is not in the voice or language that was asked for.
   * @param {Headers} headers
   * @param {string} url
   */
  #explain(headers, url) {
    const wanted = new URL(url, location.href).searchParams;
    if (headers.get("Earmark-Voice") !== wanted.get("voice") && !this.#heardOtherVoice) {
      this.#heardOtherVoice = true;
      this.reloadChoices();
    }
    if (headers.get("Earmark-Lang") !== wanted.get("lang") && !this.#heardOtherLanguage) {
      this.#heardOtherLanguage = true;
      this.reload();
    }
  }

  #close() {
    this.pause();
    this.handsFree.stop();
    this.narration.keepOnly([]);
    this.replies.keepOnly([]);
  }
}

/**
 * @param {string} id
 * @param {Choices} choices
 * @param {AbortSignal} signal
 * @returns {Promise<Paper>}
 */
function load(id, choices, signal) {
  const { voice, narration } = chosen(choices);
  return call(`/api/papers/${id}?voice=${voice.id}&lang=${narration}`, { signal });
}
