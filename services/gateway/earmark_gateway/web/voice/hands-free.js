/** Asking by just speaking. Any sound holds the voice, and the server says if it was a question. */

/** @import { Conversation } from "../listening/conversation.js" */
/** @import { Frame } from "./microphone.js" */
/** @import { Talk } from "./talk.js" */
import { speaker } from "../listening/speaker.js";
import { toast } from "../toasts.js";
import { Activity } from "./activity.js";
import { FRAME_SECONDS, MAX_FRAMES, listen } from "./microphone.js";
import { Voicing } from "./voicing.js";
import { wav } from "./wav.js";

/** A word is well begun before it is loud enough to notice. */
const PRE_ROLL_FRAMES = 0.6 / FRAME_SECONDS;
/** Enough for a whispered question, which has no pitch. */
const NOISE_FRAMES = 10 / FRAME_SECONDS;
/**
 * The longest pause for a sound that is brief or has no voice in it. Such a one is seldom a
 * question, and if the server finds that it was, it interrupts then.
 */
const DOUBT_SECONDS = 1.7;
/** With the quiet after it. */
const BRIEF_SECONDS = 1.5;
/** In a noise, no quiet comes to end a question. */
const VOICELESS_SECONDS = 3;

/**
 * @typedef {object} Sound
 * @property {number} beganAt In seconds, as is `voicedAt`.
 * @property {number} [voicedAt] When it last held a voice.
 * @property {Voicing} voicing
 * @property {AbortController} hold
 * @property {AbortController} [check] Set while the server has it.
 */

const now = () => performance.now() / 1000;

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
    return this.#sound?.hold.signal.aborted === false;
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
    this.#frames.push(frame);
    if (this.#sound) return this.#follow(this.#sound, frame);
    this.#frames = this.#frames.slice(-PRE_ROLL_FRAMES);
    if (!activity.isSpeaking) return;
    this.#sound = { beganAt: now(), voicing: new Voicing(), hold: this.#hold() };
  }

  /**
   * @param {Sound} sound
   * @param {Frame} frame
   */
  #follow(sound, frame) {
    sound.voicing.hear(frame);
    if (sound.voicing.isVoice) sound.voicedAt = now();
    if (!sound.voicedAt) this.#doubt(sound);
    else if (!this.isHearing) sound.hold = this.#hold();
    const hasVoiceGone = now() - (sound.voicedAt ?? Infinity) > VOICELESS_SECONDS;
    const isOver = hasVoiceGone || this.#frames.length >= MAX_FRAMES;
    if (!sound.check) {
      if (this.#activity.isQuiet || isOver) this.#check(sound);
    } else if (this.#activity.isSpeaking && !isOver) {
      // The listener had only paused for thought: both parts are one question.
      sound.check.abort();
      sound.check = undefined;
    }
  }

  /**
   * Read on through a noise. Its last seconds are kept, for a question that begins in it.
   * @param {Sound} sound
   */
  #doubt(sound) {
    if (now() - sound.beganAt > DOUBT_SECONDS) sound.hold.abort();
    this.#frames = this.#frames.slice(-NOISE_FRAMES);
  }

  #hold() {
    const hold = new AbortController();
    speaker.hold(hold.signal);
    hold.signal.onabort = this.#changed;
    this.#changed();
    return hold;
  }

  /** @param {Sound} sound */
  async #check(sound) {
    const { signal } = (sound.check = new AbortController());
    const end = () => signal.aborted || this.#end(sound);
    const seconds = now() - sound.beganAt;
    if (seconds < BRIEF_SECONDS) setTimeout(end, (DOUBT_SECONDS - seconds) * 1000);
    const withdrawn = AbortSignal.any([signal, this.#verdicts.signal]);
    // A browser's own recorder cannot begin before the sound does.
    const pieces = this.#frames.slice(0, MAX_FRAMES).map((frame) => frame.samples);
    const recording = wav(pieces, this.#frames[0].rate);
    try {
      const wasSpeech = await this.#conversation.overhear(recording, withdrawn);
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
