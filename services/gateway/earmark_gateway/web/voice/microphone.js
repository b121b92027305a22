/** The microphone, open only while something listens: an open one degrades Bluetooth audio. */

import { Problem } from "../api.js";
import { unlessAborted } from "../waiting.js";

export const FRAME_SECONDS = 0.02;
export const MAX_FRAMES = 30 / FRAME_SECONDS;
const LEAST_RATE = 16_000;
/** An eighth of plain samples, which a phone would take a second or more to send. */
const BITS_A_SECOND = 32_000;

/** @type {Record<string, string>} */
const CAUSES = {
  NotAllowedError: "The browser does not allow Earmark the microphone.",
  NotFoundError: "No microphone was found.",
};

/** @typedef {{samples: Float32Array, rate: number, level: number}} Frame */
/** @typedef {{hear: (frame: Frame) => void, lost: () => void}} Hearer */

/** @type {Set<Hearer>} */
const hearers = new Set();
/** @type {ReturnType<typeof open> | undefined} */
let device;

/**
 * Resolves once it is open.
 * @param {Hearer} hearer
 * @param {AbortSignal} signal Stops listening.
 */
export async function listen(hearer, signal) {
  function leave() {
    if (!hearers.delete(hearer) || hearers.size) return;
    device?.then(({ close }) => close()).catch(() => {});
    device = undefined;
  }
  hearers.add(hearer);
  signal.addEventListener("abort", leave);
  try {
    return await unlessAborted((device ??= open()), signal);
  } catch (error) {
    leave();
    signal.throwIfAborted();
    const cause = isSecureContext
      ? (CAUSES[/** @type {Error} */ (error).name] ?? "The microphone could not be opened.")
      : "Browsers allow the microphone only over HTTPS.";
    throw new Problem(`${cause} You can still type your question.`);
  }
}

async function open() {
  const audio = { echoCancellation: true, noiseSuppression: true, channelCount: 1 };
  const stream = await navigator.mediaDevices.getUserMedia({ audio });
  const [track] = stream.getAudioTracks();
  const context = new AudioContext();
  function close() {
    track.stop();
    context.close();
  }
  try {
    const capture = await captureNode(context);
    // Safari runs only those nodes that lead to the output. This one sends it silence.
    context.createMediaStreamSource(stream).connect(capture).connect(context.destination);
  } catch (error) {
    close();
    throw error;
  }
  track.onended = () => hearers.forEach((hearer) => hearer.lost());
  return { close, chime: () => chime(context), record: () => record(stream) };
}

/**
 * In the browser's own format. Gives a function that stops it, and may be called again.
 * @param {MediaStream} stream
 * @returns {() => Promise<Blob>}
 */
function record(stream) {
  const recorder = new MediaRecorder(stream, { audioBitsPerSecond: BITS_A_SECOND });
  const recording = new Promise((resolve) => {
    recorder.ondataavailable = ({ data }) => resolve(data);
  });
  recorder.start();
  return () => {
    recorder.stop();
    return recording;
  };
}

/** @param {AudioContext} context */
async function captureNode(context) {
  await context.audioWorklet.addModule("/web/voice/capture.worklet.js");
  const factor = Math.max(1, Math.floor(context.sampleRate / LEAST_RATE));
  const rate = Math.round(context.sampleRate / factor);
  const node = new AudioWorkletNode(context, "capture", {
    channelCount: 1,
    channelCountMode: "explicit",
    processorOptions: { factor, frameLength: Math.floor(rate * FRAME_SECONDS) },
  });
  node.port.onmessage = (/** @type {MessageEvent<Float32Array>} */ { data: samples }) => {
    const level = Math.hypot(...samples) / Math.sqrt(samples.length);
    hearers.forEach((hearer) => hearer.hear({ samples, rate, level }));
  };
  return node;
}

/**
 * Tells a listener who is not looking that it is time to speak.
 * @param {AudioContext} context
 */
function chime(context) {
  const end = context.currentTime + 0.12;
  const tone = new OscillatorNode(context, { frequency: 784 });
  const fade = new GainNode(context);
  fade.gain.setValueAtTime(0.08, context.currentTime).exponentialRampToValueAtTime(0.001, end);
  tone.connect(fade).connect(context.destination);
  tone.start();
  tone.stop(end);
}
