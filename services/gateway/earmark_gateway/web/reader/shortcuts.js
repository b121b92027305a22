/** The keyboard. index.html lists these for the listener. */

/** @import { Listening } from "../listening/listening.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Questions } from "./questions.js" */
import { byId } from "../dom.js";

/**
 * @param {Listening} listening
 * @param {Desk} desk
 * @param {Questions} questions
 */
export function listenForShortcuts(listening, desk, questions) {
  const { talk, conversation, signal } = listening;
  const click = (/** @type {string} */ id) => () => byId(id).click();
  /** @type {Record<string, (event: KeyboardEvent) => unknown>} */
  const actions = {
    " ": () => byId("talk").matches(":enabled") && talk.press(),
    k: click("play"),
    arrowleft: ({ shiftKey }) => (shiftKey ? listening.stepSection(-1) : listening.step(-1)),
    arrowright: ({ shiftKey }) => (shiftKey ? listening.stepSection(1) : listening.step(1)),
    "-": () => listening.changeSpeed(-1),
    "+": () => listening.changeSpeed(1),
    "=": () => listening.changeSpeed(1),
    b: click("bookmark"),
    h: click("hands-free"),
    v: () => desk.switchView(),
    "/": () => questions.offerTyping(),
    "?": click("show-shortcuts"),
    escape: () => {
      talk.cancel();
      conversation.carryOn();
    },
  };

  // A control that was clicked keeps the focus, but only one that was tabbed to wants the keys.
  let wasTabbedTo = false;
  let spaceIsOurs = false;

  /** @param {KeyboardEvent} event */
  function belongsElsewhere({ key, target, ctrlKey, metaKey, altKey }) {
    const focus = /** @type {Element} */ (target);
    if (ctrlKey || metaKey || altKey || document.querySelector("dialog[open]")) return true;
    if (key === "Escape") return Boolean(document.querySelector(":popover-open"));
    if (focus.matches("input[type=text]")) return true;
    if (key === " ")
      return wasTabbedTo && focus.matches("button:not(#talk), summary, [type=radio]");
    return key.startsWith("Arrow") && wasTabbedTo && focus.matches("input:not(#timeline)");
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const action = actions[event.key.toLowerCase()];
    if (!action || belongsElsewhere(event)) return;
    event.preventDefault();
    spaceIsOurs ||= event.key === " ";
    if (!event.repeat || event.key.startsWith("Arrow")) action(event);
  }

  /** @param {Event} event */
  function releaseSpace(event) {
    if (!spaceIsOurs) return;
    spaceIsOurs = false;
    event.preventDefault();
    talk.release();
  }

  /** @param {FocusEvent} event */
  function onFocus({ target }) {
    wasTabbedTo = target instanceof Element && target.matches(":focus-visible");
  }

  addEventListener("keydown", onKeyDown, { signal });
  addEventListener("keyup", (event) => event.key === " " && releaseSpace(event), { signal });
  addEventListener("blur", releaseSpace, { signal });
  addEventListener("focusin", onFocus, { signal });
}
