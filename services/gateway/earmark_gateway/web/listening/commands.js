/** What each command does. The server alone decides which one was said. */

/** @import { Command } from "../types.js" */
/** @import { Listening } from "./listening.js" */

/**
 * @param {Command} command
 * @param {Listening} listening
 */
export function carryOut({ name, passage_id: passageId }, listening) {
  const { narrator, script } = listening;
  /** @param {import("./script.js").Line | undefined} line */
  function readFrom(line) {
    if (!line) return;
    narrator.cue();
    listening.moveTo(line);
  }
  const actions = {
    pause: () => narrator.pause(),
    continue: () => narrator.cue(),
    repeat: () => readFrom(narrator.line),
    back: () => readFrom(narrator.line && (script.next(narrator.line, -1) ?? narrator.line)),
    skip: () => readFrom(script.find(passageId)),
    go_to: () => readFrom(script.find(passageId)),
    faster: () => listening.changeSpeed(1),
    slower: () => listening.changeSpeed(-1),
    bookmark: () => listening.bookmarks.load(),
  };
  actions[name]();
}
