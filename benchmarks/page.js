// Runs in the page before its own scripts, and keeps the times that benchmarks/page.py reports.

window.times = { pressed: 0, soundBegan: 0, longTasks: [] };

addEventListener("keydown", ({ timeStamp }) => (times.pressed = timeStamp), true);

new PerformanceObserver((list) =>
  times.longTasks.push(...list.getEntries().map((task) => task.duration)),
).observe({ type: "longtask" });

window.AudioWorkletNode = class extends AudioWorkletNode {
  constructor(...given) {
    super(...given);
    times.soundBegan = 0;
    const frameMilliseconds = 20;
    this.port.addEventListener("message", ({ data, timeStamp }) => {
      const isSound = data.some((sample) => Math.abs(sample) > 0.003);
      if (isSound) times.soundBegan ||= timeStamp - frameMilliseconds;
    });
  }
};

const frame = () => new Promise(requestAnimationFrame);

/** Go to an address, and give the time until `selector` has been drawn. */
window.timeToShow = async (hash, selector) => {
  times.longTasks = [];
  const began = performance.now();
  location.hash = hash;
  while (!document.querySelector(selector)) await frame();
  await frame();
  await frame();
  return performance.now() - began;
};

/** The time of each frame of a brisk scroll, 60 pixels a frame. */
window.scrollFrames = async (selector) => {
  const scroller = document.querySelector(selector);
  scroller.scrollTop = 0;
  const frames = [];
  for (let last = await frame(); frames.length < 180;) {
    scroller.scrollTop += 60;
    const now = await frame();
    frames.push(now - last);
    last = now;
  }
  return frames;
};
