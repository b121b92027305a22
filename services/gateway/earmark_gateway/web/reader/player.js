/** The player's controls, and the line that says what is going on. */

/** @import { Listening } from "../listening/listening.js" */
import { byId, fill, icon, textButton, write } from "../dom.js";
import { plain } from "../notation.js";
import { preferences } from "../preferences.js";
import { duration } from "../wording.js";
import { stageOf } from "./exchange.js";

const USUAL_SPEEDS = [0.75, 1, 1.25, 1.5, 2];
/** A wait shorter than this is not worth a flicker. */
const NOTICEABLE_MILLISECONDS = 400;

/** @param {Listening} listening */
export function showPlayer(listening) {
  showTransport(listening);
  showTimeline(listening);
  showSpeed(listening);
  showActivity(listening);
}

/** @param {Listening} listening */
function showTransport(listening) {
  const { narrator, bookmarks } = listening;
  const [play, bookmark] = [byId("play", HTMLButtonElement), byId("bookmark")];
  play.onclick = () => listening.toggle();
  byId("previous").onclick = () => listening.step(-1);
  byId("next").onclick = () => listening.step(1);
  bookmark.onclick = () => narrator.line && bookmarks.toggle(narrator.line.id);
  listening.watch(
    () => [listening.isActive, listening.paper.status],
    () => {
      play.disabled = listening.paper.status === "failed" && !narrator.line;
      play.ariaLabel = listening.isActive ? "Pause" : "Play";
      fill(play, icon(listening.isActive ? "pause" : "play"));
    },
  );
  listening.watch(
    () => [narrator.line, bookmarks.ids],
    () => (bookmark.ariaPressed = String(bookmarks.ids.has(narrator.line?.id ?? ""))),
  );
}

/** @param {Listening} listening */
function showTimeline(listening) {
  const { narrator } = listening;
  const timeline = byId("timeline", HTMLInputElement);
  let isDragged = false;

  function describe(line = narrator.line) {
    const { seconds } = listening.script;
    const heard = narrator.finished && !isDragged ? seconds : (line?.startsAt ?? 0);
    const left = heard < seconds ? `${duration((seconds - heard) / preferences.speed)} left` : "";
    const section = plain(line?.passage.section ?? "");
    write(byId("section"), section || plain(listening.paper.title));
    write(byId("time-left"), narrator.finished && !left ? "Finished" : left);
    timeline.max = String(Math.ceil(seconds));
    if (!isDragged) timeline.value = String(heard);
    timeline.ariaValueText = `${section} ${left}`;
    timeline.style.setProperty("--share", String(timeline.valueAsNumber / (seconds || 1)));
  }

  timeline.oninput = () => {
    isDragged = true;
    describe(listening.script.at(timeline.valueAsNumber));
  };
  timeline.onchange = () => {
    isDragged = false;
    listening.goTo(listening.script.at(timeline.valueAsNumber));
  };
  timeline.onpointerup = timeline.onpointercancel = () => (isDragged = false);
  listening.watch(
    () => [narrator.line, narrator.finished, preferences.speed],
    () => isDragged || describe(),
  );
}

/** @param {Listening} listening */
function showSpeed(listening) {
  const slider = byId("speed-slider", HTMLInputElement);
  const choose = (/** @type {number} */ speed) => () => {
    listening.setSpeed(speed);
    byId("speeds").hidePopover();
  };
  const usual = USUAL_SPEEDS.map((speed) => textButton(`${speed}×`, choose(speed), "small"));
  fill(byId("usual-speeds"), ...usual);
  slider.oninput = () => listening.setSpeed(slider.valueAsNumber);
  listening.watch(
    () => [preferences.speed],
    () => {
      slider.valueAsNumber = preferences.speed;
      for (const id of ["speed", "speed-value"]) write(byId(id), `${preferences.speed}×`);
      byId("speed").ariaLabel = `Speed: ${preferences.speed}×`;
    },
  );
}

/** @param {Listening} listening */
function showActivity(listening) {
  let timer = 0;
  listening.watch(
    () => [activity(listening)],
    () => {
      const show = () => listening.signal.aborted || write(byId("activity"), activity(listening));
      clearTimeout(timer);
      if (listening.narrator.waiting) timer = setTimeout(show, NOTICEABLE_MILLISECONDS);
      else show();
    },
  );
}

/** @param {Listening} listening */
function activity({ talk, handsFree, conversation: { turn }, narrator }) {
  if (talk.state === "opening") return "Opening the microphone…";
  if (talk.state === "recording" || handsFree.isHearing) return "Listening…";
  if (turn?.exchange.sentences.length) return "Answering…";
  if (turn) return stageOf(turn.exchange);
  return narrator.waiting ? "Preparing the audio…" : "";
}
