/** Runs on the audio thread. Averages the microphone down to a lower rate, in frames. */

class Capture extends AudioWorkletProcessor {
  #filled = 0;

  /** @param {{processorOptions: {factor: number, frameLength: number}}} options */
  constructor({ processorOptions: { factor, frameLength } }) {
    super();
    this.factor = factor;
    this.frame = new Float32Array(frameLength);
  }

  /** @param {Float32Array[][]} inputs */
  process([[samples = new Float32Array(128)]]) {
    for (const sample of samples) {
      this.frame[Math.floor(this.#filled++ / this.factor)] += sample / this.factor;
      if (this.#filled < this.frame.length * this.factor) continue;
      this.port.postMessage(this.frame);
      this.frame.fill(0);
      this.#filled = 0;
    }
    return true;
  }
}

registerProcessor("capture", Capture);
