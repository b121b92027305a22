/** Lock screens and headset keys. */

/** @import { Listening } from "./listening.js" */
import { plain } from "../notation.js";
import { preferences } from "../preferences.js";
import { byline } from "../wording.js";
import { speaker } from "./speaker.js";

/** @param {Listening} listening */
export function joinMediaSession(listening) {
  const session = navigator.mediaSession;
  if (!session) return;
  const { narrator, talk } = listening;
  const ask = () => talk.toggle({ endsBySilence: true });
  /** @type {Record<string, MediaSessionActionHandler>} */
  const actions = {
    play: () => listening.play(),
    pause: () => (talk.state === "idle" ? listening.pause() : talk.finish()),
    stop: () => listening.pause(),
    previoustrack: () => listening.step(-1),
    nexttrack: () => (preferences.headsetAsks ? ask() : listening.step(1)),
    seekto: ({ seekTime }) => listening.goTo(listening.script.at(seekTime ?? 0)),
    togglemicrophone: ask,
  };

  /** @param {boolean} on */
  function handle(on) {
    for (const [action, handler] of Object.entries(actions)) {
      try {
        session.setActionHandler(/** @type {MediaSessionAction} */ (action), on ? handler : null);
      } catch {
        // Browsers throw on an action that they do not know.
      }
    }
  }

  listening.watch(
    () => [listening.paper.title, narrator.line?.passage.section],
    () => {
      session.metadata = new MediaMetadata({
        title: plain(listening.paper.title),
        artist: byline(listening.paper.authors) || "Earmark",
        album: plain(narrator.line?.passage.section ?? ""),
        artwork: [{ src: "/web/artwork.png", sizes: "512x512", type: "image/png" }],
      });
    },
  );
  listening.watch(
    () => [listening.isActive, narrator.line, preferences.speed],
    () => {
      speaker.awake = listening.isActive;
      session.playbackState = listening.isActive ? "playing" : "paused";
      session.setPositionState({
        duration: listening.script.seconds,
        position: narrator.line?.startsAt ?? 0,
        playbackRate: preferences.speed,
      });
    },
  );
  handle(true);
  listening.signal.addEventListener("abort", () => {
    handle(false);
    speaker.awake = false;
    session.metadata = null;
    session.playbackState = "none";
  });
}
