// Runs in the page before its own scripts, and notes what a listener would hear. It changes nothing.

window.heard = [];
window.microphones = [];
window.mediaKeys = {};
/** The place at each typed question. By the time that a test could look, it may have moved. */
window.typedAt = [];

const sources = new Map();
/** When each element was told to play: where in its clip, and after how many typed questions. */
const starts = new Map();

function observe(owner, name, note) {
  const original = owner[name];
  owner[name] = function (...given) {
    const result = original.apply(this, given);
    note(result, given, this);
    return result;
  };
}

observe(Response.prototype, "blob", (result, _, { url }) =>
  result.then((blob) => sources.set(blob, url)).catch(() => {}),
);
observe(URL, "createObjectURL", (url, [blob]) => sources.set(url, sources.get(blob)));
observe(HTMLMediaElement.prototype, "play", (_, __, audio) =>
  starts.set(audio, { start: audio.currentTime, typed: typedAt.length }),
);
observe(MediaSession.prototype, "setActionHandler", (_, [key, act]) => (mediaKeys[key] = act));
observe(MediaDevices.prototype, "getUserMedia", (result) =>
  result.then((stream) => microphones.push(stream)).catch(() => {}),
);

function note({ type, target: audio, timeStamp: at }) {
  const url = sources.get(audio.src);
  if (!url) return;
  const last = heard.at(-1);
  if (type === "playing" && starts.has(audio)) {
    window.voice = audio;
    const resumed = last?.src === audio.src;
    const start = starts.get(audio);
    starts.delete(audio);
    const what = url.match(/sentences\/(\w+)/)?.[1] ?? "reply";
    heard.push({ what, url, src: audio.src, ...start, resumed, began: at, whole: false });
  } else if (type === "pause" && last?.src === audio.src) {
    last.stopped ??= at;
    last.whole = audio.ended;
  }
}

for (const type of ["playing", "pause"]) addEventListener(type, note, true);
addEventListener("submit", ({ target }) => {
  if (target.id === "ask") typedAt.push(document.querySelector("#text .current")?.dataset.id);
});
