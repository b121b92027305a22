/** The paper's sections and the listener's bookmarks. */

/** @import { Listening } from "../listening/listening.js" */
/** @import { Line } from "../listening/script.js" */
import { byId, element, fill, iconButton } from "../dom.js";
import { typeset } from "../notation.js";

const SECTION_NUMBER = /^(?:\d{1,2}|[A-Z](?=\.)|[IVX]+(?=\.))(?:\.\d+)*\.? /;

/** @param {Listening} listening */
export function showOutline(listening) {
  const { narrator, bookmarks } = listening;
  const drawer = byId("outline");
  /** @type {Map<string | undefined, HTMLElement>} */
  let sections = new Map();
  /** @type {HTMLElement | undefined} */
  let current;

  /**
   * @param {Line} line
   * @param {string} text
   * @param {string} className
   */
  function entry(line, text, className) {
    const onclick = () => {
      drawer.togglePopover(false);
      listening.goTo(listening.script.find(line.id));
    };
    const [number = ""] = (line.passage.kind === "heading" && text.match(SECTION_NUMBER)) || [];
    const words = element("span", {}, ...typeset(text.slice(number.length)));
    const parts = [number && element("small", {}, number), words];
    return element("button", { type: "button", className, onclick }, ...parts);
  }

  function listSections() {
    sections = new Map(
      listening.script.headings.map((line) => {
        const { kind, text, level, narrated } = line.passage;
        const className = `level-${Math.min(level, 3)}${narrated ? "" : " unread"}`;
        return [line.id, entry(line, kind === "title" ? "Beginning" : text, className)];
      }),
    );
    fill(byId("sections"), ...[...sections.values()].map((button) => element("li", {}, button)));
  }

  function markSection() {
    const now = sections.get(narrator.line && listening.script.headingOf(narrator.line)?.id);
    if (now === current) return;
    current?.removeAttribute("aria-current");
    (current = now)?.setAttribute("aria-current", "true");
    if (!drawer.matches(":hover")) current?.scrollIntoView({ block: "center" });
  }

  function listBookmarks() {
    const lines = [...bookmarks.ids].flatMap((id) => listening.script.find(id) ?? []);
    const item = (/** @type {Line} */ line) => {
      const remove = iconButton("close", "Remove bookmark", () => bookmarks.toggle(line.id));
      return element("li", {}, entry(line, line.text, ""), remove);
    };
    fill(byId("bookmarks"), ...lines.map(item));
    byId("bookmarks-part").hidden = !lines.length;
  }

  listening.watch(() => [listening.paper.passages.length], listSections);
  listening.watch(() => [narrator.line], markSection);
  listening.watch(() => [bookmarks.ids], listBookmarks);
  drawer.ontoggle = () => current?.scrollIntoView({ block: "center" });
}
