/** Asking aloud with a button or a key: held while speaking, or tapped before and after. */

/** @import { Conversation } from "../listening/conversation.js" */
/** @import { Frame } from "./microphone.js" */
import { Problem } from "../api.js";
import { toast } from "../toasts.js";
import { Activity } from "./activity.js";
import { FRAME_SECONDS, MAX_FRAMES, listen } from "./microphone.js";

const TAP_MILLISECONDS = 400;
/** People let go during their last word. */
const TAIL_MILLISECONDS = 200;
const FRAMES_TO_BEGIN = 6 / FRAME_SECONDS;

export class Talk {
  /** @type {"idle" | "opening" | "recording"} */
  state = "idle";
  /** Whether it goes on until the next press. */
  isLatched = false;
  /** @type {(level: number) => void} */
  onLevel = () => {};
  onRefused = () => {};
  /** @type {(() => Promise<Blob>) | undefined} */
  #stopRecording;
  #listening = new AbortController();
  #pressedAt = 0;
  #conversation;
  #changed;

  /**
   * @param {Conversation} conversation
   * @param {() => void} changed
   */
  constructor(conversation, changed) {
    this.#conversation = conversation;
    this.#changed = changed;
  }

  press() {
    if (this.state !== "idle") return this.finish();
    this.#pressedAt = performance.now();
    this.#start(false, false);
  }

  /** A press that ended before the microphone opened, as under a permission prompt, is a tap. */
  release() {
    if (this.state === "idle" || this.isLatched) return;
    const wasHeld = performance.now() - this.#pressedAt > TAP_MILLISECONDS;
    if (wasHeld && this.state === "recording") return this.finish();
    this.isLatched = true;
    this.#changed();
  }

  toggle({ endsBySilence = false } = {}) {
    if (this.state === "idle") this.#start(true, endsBySilence);
    else this.finish();
  }

  finish() {
    const { signal } = this.#listening;
    setTimeout(() => signal.aborted || this.#send(), TAIL_MILLISECONDS);
  }

  cancel() {
    this.#listening.abort();
    this.#stopRecording?.();
    this.#stopRecording = undefined;
    this.state = "idle";
    this.#changed();
  }

  /**
   * @param {boolean} isLatched
   * @param {boolean} endsBySilence
   */
  async #start(isLatched, endsBySilence) {
    this.#conversation.interrupt();
    this.state = "opening";
    this.isLatched = isLatched;
    this.#changed();
    const { signal } = (this.#listening = new AbortController());
    const isOver = endsBySilence ? silenceAfterSpeech() : () => false;
    let frames = 0;
    const hear = (/** @type {Frame} */ frame) => {
      this.onLevel(frame.level);
      if (++frames >= MAX_FRAMES || isOver(frame)) this.#send();
    };
    try {
      const microphone = await listen({ hear, lost: () => this.#send() }, signal);
      this.#stopRecording = microphone.record();
      microphone.chime();
      this.state = "recording";
      this.#changed();
    } catch (error) {
      if (signal.aborted) return;
      this.#send();
      toast(Problem.from(error).message);
      this.onRefused();
    }
  }

  async #send() {
    const { signal } = this.#listening;
    const recording = await this.#stopRecording?.();
    if (signal.aborted) return;
    this.cancel();
    if (recording?.size) this.#conversation.askSpoken(recording);
    else this.#conversation.carryOn();
  }
}

/**
 * Tells when the listener has spoken and stopped, or never will.
 * @returns {(frame: Frame) => boolean}
 */
function silenceAfterSpeech() {
  const activity = new Activity();
  let hasSpoken = false;
  let count = 0;
  return ({ level }) => {
    activity.hear(level);
    hasSpoken ||= activity.isSpeaking;
    return hasSpoken ? activity.isQuiet : ++count > FRAMES_TO_BEGIN;
  };
}
