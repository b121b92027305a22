/** The three ways to ask: the talk button, hands-free and typing. */

/** @import { Listening } from "../listening/listening.js" */
/** @import { Questions } from "./questions.js" */
import { byId, write } from "../dom.js";
import { toast } from "../toasts.js";

const SAME_PRESS_MILLISECONDS = 300;

/**
 * @param {Listening} listening
 * @param {Questions} questions
 */
export function showAskControls(listening, questions) {
  showTalkButton(listening);
  showHandsFree(listening);
  offerTyping(listening);
  listening.talk.onRefused = () => questions.offerTyping();
  listening.watch(
    () => [listening.script],
    () => {
      for (const id of ["talk", "hands-free", "send"]) {
        byId(id, HTMLButtonElement).disabled = !listening.script.lines.length;
      }
    },
  );
}

/** @param {Listening} listening */
function showTalkButton(listening) {
  const { talk } = listening;
  const button = byId("talk", HTMLButtonElement);
  button.onpointerdown = (event) => {
    if (event.button !== 0 || button.disabled) return;
    button.setPointerCapture(event.pointerId);
    talk.press();
  };
  let releasedAt = -Infinity;
  button.onpointerup = button.onpointercancel = ({ timeStamp }) => {
    releasedAt = timeStamp;
    talk.release();
  };
  button.oncontextmenu = (event) => event.preventDefault();
  // A keyboard clicks with no pointer, and so do some screen readers.
  button.onclick = ({ detail, timeStamp }) => {
    if (!detail && timeStamp - releasedAt > SAME_PRESS_MILLISECONDS) talk.toggle();
  };
  talk.onLevel = (level) => button.style.setProperty("--level", String(Math.min(1, level * 8)));
  listening.watch(
    () => [talk.state, talk.isLatched],
    () => {
      const toSend = talk.isLatched ? "Tap to send" : "Let go to send";
      write(byId("talk-label"), talk.state === "idle" ? "Hold to ask" : toSend);
      button.dataset.state = talk.state;
      talk.onLevel(0);
    },
  );
}

/** @param {Listening} listening */
function showHandsFree(listening) {
  const { handsFree } = listening;
  const button = byId("hands-free");
  button.onclick = async () => {
    await handsFree.toggle();
    if (handsFree.isOn) toast("Hands-free is on: just speak. It works best with earphones.");
  };
  listening.watch(
    () => [handsFree.isOn],
    () => (button.ariaPressed = String(handsFree.isOn)),
  );
}

/** @param {Listening} listening */
function offerTyping(listening) {
  const input = byId("question", HTMLInputElement);
  const most = listening.choices.max_question_characters;
  // `maxlength` would cut a pasted question short without a word.
  input.oninput = () => {
    const isTooLong = [...input.value.trim()].length > most;
    input.setCustomValidity(isTooLong ? `A question can have up to ${most} characters.` : "");
  };
  byId("ask").onsubmit = async (event) => {
    event.preventDefault();
    const question = input.value.trim();
    if (!question) return;
    input.value = "";
    // This puts a phone's keyboard away, and gives the space bar back to talking.
    input.blur();
    listening.talk.cancel();
    const { id } = await listening.conversation.askTyped(question);
    if (!id) input.value ||= question;
  };
}
