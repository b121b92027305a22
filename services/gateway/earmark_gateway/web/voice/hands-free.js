/** Asking by just speaking. Any sound holds the voice, and the server says if it was a question. */

/** @import { Conversation } from "../listening/conversation.js" */
/** @import { Frame } from "./microphone.js" */
/** @import { Talk } from "./talk.js" */
import { speaker } from "../listening/speaker.js";
import { toast } from "../toasts.js";
import { Activity } from "./activity.js";
import { FRAME_SECONDS, MAX_FRAMES, listen, recording } from "./microphone.js";

/** A word is well begun before it is loud enough to notice. */
const PRE_ROLL_FRAMES = 0.6 / FRAME_SECONDS;
/**
 * A sound this brief, with the quiet after it, is seldom a question. The voice goes on without
 * waiting for a slow verdict, and is interrupted again if it was one.
 */
const BRIEF = { seconds: 1.5, holdSeconds: 1.8 };

/**
 * @typedef {object} Sound
 * @property {number} beganAt
 * @property {AbortController} hold
 * @property {AbortController} [check] Set while the server has it.
 */

export class HandsFree {
  isOn = false;
  /** @type {Sound | undefined} */
  #sound;
  /** @type {Frame[]} */
  #frames = [];
  #activity = new Activity();
  #listening = new AbortController();
  /** Aborted when no verdict is wanted any more. */
  #verdicts = new AbortController();
  #conversation;
  #talk;
  #changed;

  /**
   * @param {Conversation} conversation
   * @param {Talk} talk
   * @param {() => void} changed
   */
  constructor(conversation, talk, changed) {
    this.#conversation = conversation;
    this.#talk = talk;
    this.#changed = changed;
  }

  get isHearing() {
    return Boolean(this.#sound);
  }

  async toggle() {
    if (this.isOn) return this.stop();
    this.isOn = true;
    this.#activity = new Activity();
    this.#changed();
    const { signal } = (this.#listening = new AbortController());
    const lost = () => {
      this.stop();
      toast("The microphone is gone, so hands-free is off.");
    };
    try {
      (await listen({ hear: (frame) => this.#hear(frame), lost }, signal)).chime();
    } catch (error) {
      if (!signal.aborted) this.stop();
      throw error;
    }
  }

  stop() {
    this.isOn = false;
    this.#listening.abort();
    this.#withdraw();
  }

  /** @param {Frame} frame */
  #hear(frame) {
    const activity = this.#activity;
    activity.hear(frame.level);
    if (this.#talk.state !== "idle") return this.#withdraw();
    const isFull = this.#frames.push(frame) >= MAX_FRAMES;
    const sound = this.#sound;
    if (!sound) {
      this.#frames = this.#frames.slice(-PRE_ROLL_FRAMES);
      if (activity.isSpeaking) this.#begin();
    } else if (!sound.check) {
      if (activity.isQuiet || isFull) this.#check(sound);
    } else if (activity.isSpeaking && !isFull) {
      // The listener had only paused for thought: both parts are one question.
      sound.check.abort();
      sound.check = undefined;
    }
  }

  #begin() {
    this.#sound = { beganAt: performance.now(), hold: new AbortController() };
    speaker.hold(this.#sound.hold.signal);
    this.#changed();
  }

  /** @param {Sound} sound */
  async #check(sound) {
    const { signal } = (sound.check = new AbortController());
    const end = () => signal.aborted || this.#end(sound);
    const seconds = (performance.now() - sound.beganAt) / 1000;
    if (seconds < BRIEF.seconds) setTimeout(end, (BRIEF.holdSeconds - seconds) * 1000);
    const withdrawn = AbortSignal.any([signal, this.#verdicts.signal]);
    try {
      const wasSpeech = await this.#conversation.overhear(recording(this.#frames), withdrawn);
      if (!wasSpeech && !withdrawn.aborted) this.#activity.falseAlarm();
    } finally {
      end();
    }
  }

  #withdraw() {
    this.#verdicts.abort();
    this.#verdicts = new AbortController();
    this.#end(this.#sound);
  }

  /** @param {Sound | undefined} sound */
  #end(sound) {
    if (sound !== this.#sound) return;
    sound?.hold.abort();
    this.#sound = undefined;
    this.#frames = [];
    this.#changed();
  }
}
