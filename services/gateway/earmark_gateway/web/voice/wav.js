/** Samples as a mono, 16-bit WAV file. */

/**
 * @param {Float32Array[]} pieces
 * @param {number} rate
 */
export function wav(pieces, rate) {
  const samples = pieces.map((piece) =>
    Int16Array.from(piece, (sample) => Math.max(-1, Math.min(1, sample)) * 0x7fff),
  );
  const bytes = samples.reduce((sum, piece) => sum + piece.byteLength, 0);
  const [pcm, channels, bytesASample] = [1, 1, 2];
  const format = [
    Uint16Array.of(pcm, channels),
    Uint32Array.of(rate, rate * bytesASample),
    Uint16Array.of(bytesASample, 8 * bytesASample),
  ];
  const header = ["RIFF", Uint32Array.of(36 + bytes), "WAVEfmt ", Uint32Array.of(16), ...format];
  return new Blob([...header, "data", Uint32Array.of(bytes), ...samples], { type: "audio/wav" });
}
