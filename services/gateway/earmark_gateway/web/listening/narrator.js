/** Reads a script aloud, sentence by sentence. */

/** @import { Clips } from "./clips.js" */
/** @import { Line, Script } from "./script.js" */
import { Problem } from "../api.js";
import { preferences } from "../preferences.js";
import { toast } from "../toasts.js";
import { sleep, unlessAborted } from "../waiting.js";
import { speaker } from "./speaker.js";

/** Hosted speech is paid for whether or not it is heard, so it is fetched only a little ahead. */
const AHEAD = { seconds: 20, least: 2, most: 8 };
/** The server makes each sentence asked for, so none is asked for between quick moves. */
const HASTE_SECONDS = 0.4;
const COULD_NOT_BE_MADE = 502;

export class Narrator {
  /**
   * When `interrupted` it is silent for a question, and will carry on after the answer.
   * @type {"paused" | "playing" | "interrupted"}
   */
  state = "paused";
  /** Whether it is playing but has nothing to say yet. */
  waiting = false;
  /** The listener's place. @type {Line | undefined} */
  line;
  finished = false;
  #script;
  #clips;
  #changed;
  #reading = new AbortController();
  #pausedAt = 0;
  #movedAt = -Infinity;

  /**
   * @param {Script} script
   * @param {Clips} clips
   * @param {() => void} changed
   */
  constructor(script, clips, changed) {
    this.#script = script;
    this.#clips = clips;
    this.#changed = changed;
    const place = script.find(script.paper.place);
    this.line = place ?? script.first;
    // A place is the start of a sentence, so the last one stands for the end.
    if (place?.passage.narrated && script.paper.status === "ready") {
      this.finished = !script.next(place);
    }
  }

  /**
   * A sentence that is being said is left to end.
   * @param {Script} script
   */
  set script(script) {
    this.#script = script;
    this.line = script.find(this.line?.id) ?? script.first;
  }

  play() {
    if (this.state === "playing") return;
    if (this.finished) this.moveTo(this.#script.first);
    this.state = "playing";
    this.#start();
  }

  /** Fetch the first sentences before they are asked for, so that play starts at once. */
  warmUp() {
    if (!this.line || this.state !== "paused") return;
    this.#clips.prepare(this.#ahead(this.line).slice(0, 1 + AHEAD.least), this.#reading.signal);
  }

  pause() {
    if (this.state === "playing") this.#pausedAt = speaker.position;
    this.#stop("paused");
  }

  /** The sentence will be heard again from its start. */
  interrupt() {
    this.#pausedAt = 0;
    if (this.state === "playing") this.#stop("interrupted");
  }

  /** Play once the question is over, even if the reading was paused before it. */
  cue() {
    this.#stop("interrupted");
  }

  carryOn() {
    if (this.state === "interrupted") this.play();
  }

  /** @param {Line | undefined} line */
  moveTo(line) {
    if (!line) return;
    this.line = line;
    this.finished = false;
    this.#pausedAt = 0;
    const isHasty = performance.now() - this.#movedAt < HASTE_SECONDS * 1000;
    this.#movedAt = performance.now();
    if (this.state === "playing") this.#start(isHasty);
    this.#changed();
  }

  /** @param {"paused" | "interrupted"} state */
  #stop(state) {
    this.#reading.abort();
    this.state = state;
    this.waiting = false;
    this.#changed();
  }

  async #start(isHasty = false) {
    this.#reading.abort();
    const { signal } = (this.#reading = new AbortController());
    try {
      if (isHasty) await sleep(HASTE_SECONDS, signal);
      await this.#read(signal);
      this.finished = true;
    } catch (error) {
      if (signal.aborted) return;
      toast(`The reading stopped. ${Problem.from(error).message}`);
    }
    this.#stop("paused");
  }

  /**
   * One sentence that cannot be voiced is passed over. Two in a row mean that more is wrong.
   * @param {AbortSignal} signal
   */
  async #read(signal) {
    /** @type {Line | undefined} */
    let passedOver;
    let line = this.line ?? (await this.#upcoming(signal));
    for (; line; line = await this.#upcoming(signal)) {
      signal.throwIfAborted();
      this.line = line;
      try {
        if (line.spoken) await this.#say(line, signal);
        passedOver = undefined;
      } catch (error) {
        if (signal.aborted) throw error;
        if (passedOver || Problem.from(error).status !== COULD_NOT_BE_MADE) {
          this.line = passedOver ?? line;
          throw error;
        }
        passedOver = line;
        toast(`A sentence could not be read aloud. ${Problem.from(error).message}`);
      }
    }
    signal.throwIfAborted();
  }

  /**
   * @param {Line} line
   * @param {AbortSignal} signal
   */
  async #say(line, signal) {
    const from = this.#pausedAt;
    this.#pausedAt = 0;
    const said = new AbortController();
    const meanwhile = AbortSignal.any([signal, said.signal]);
    const urls = this.#ahead(line);
    this.#clips.prepare(urls, meanwhile);
    try {
      this.#wait(true);
      const clip = await unlessAborted(this.#clips.get(line.audio_url), signal);
      signal.throwIfAborted();
      const speech = speaker.say(clip, signal, from);
      this.#wait(false);
      if (urls[1]) this.#getReady(urls[1], meanwhile);
      await speech;
    } finally {
      said.abort();
    }
  }

  /**
   * @param {string} url
   * @param {AbortSignal} signal
   */
  async #getReady(url, signal) {
    const clip = await this.#clips.get(url).catch(() => null);
    if (clip && !signal.aborted) speaker.getReady(clip);
  }

  /**
   * The next line, which in a scan may be yet to come.
   * @param {AbortSignal} signal
   */
  async #upcoming(signal) {
    for (;;) {
      const next = this.line ? this.#script.next(this.line) : this.#script.first;
      if (next || this.#script.paper.status !== "queued") return next;
      this.#wait(true);
      const hadPlace = Boolean(this.line);
      await sleep(0.25, signal);
      if (!hadPlace && this.line) return this.line;
    }
  }

  /** @param {Line} from */
  #ahead(from) {
    const urls = [from.audio_url];
    const until = from.startsAt + AHEAD.seconds * preferences.speed;
    for (let line = this.#script.next(from); line; line = this.#script.next(line)) {
      const isEnough = line.startsAt > until || !line.passage.narrated;
      if (urls.length > (isEnough ? AHEAD.least : AHEAD.most)) break;
      urls.push(line.audio_url);
    }
    return urls;
  }

  /** @param {boolean} waiting */
  #wait(waiting) {
    this.waiting = waiting;
    this.#changed();
  }
}
