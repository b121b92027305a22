/** The screen of one paper: the listening, and every view of it. */

/** @import { Choices } from "../types.js" */
import { byId, fill, showScreen } from "../dom.js";
import { Listening } from "../listening/listening.js";
import { joinMediaSession } from "../listening/media-session.js";
import { keepPlace } from "../listening/place.js";
import { followProgress } from "../listening/progress.js";
import { plain, typeset } from "../notation.js";
import { showAskControls } from "./ask-controls.js";
import { Desk } from "./desk.js";
import { offerExports } from "./exports.js";
import { showNotices } from "./notices.js";
import { showOutline } from "./outline.js";
import { showPlayer } from "./player.js";
import { Questions } from "./questions.js";
import { offerSettings } from "./settings.js";
import { listenForShortcuts } from "./shortcuts.js";

/**
 * @param {string} id
 * @param {Choices} choices
 * @param {{play: boolean, signal: AbortSignal}} how
 */
export async function showReader(id, choices, { play, signal }) {
  const listening = await Listening.open(id, choices, signal);
  showScreen("reader-screen");
  listening.watch(
    () => [listening.paper.title],
    () => {
      document.title = `${plain(listening.paper.title)} · Earmark`;
      fill(byId("title"), ...typeset(listening.paper.title));
    },
  );
  offerSettings(listening);
  offerExports(listening);
  showNotices(listening);
  showOutline(listening);
  showPlayer(listening);
  const desk = new Desk(listening);
  const questions = new Questions(listening, desk);
  showAskControls(listening, questions);
  listenForShortcuts(listening, desk, questions);
  joinMediaSession(listening);
  keepPlace(listening);
  followProgress(listening);
  listening.bookmarks.load();
  if (play) listening.play();
  listening.watch(
    () => [Boolean(listening.narrator.line)],
    () => listening.voice.paid || listening.narrator.warmUp(),
  );
}
