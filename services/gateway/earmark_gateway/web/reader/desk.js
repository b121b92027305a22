/** Where the paper lies open, as text or as pages, with the current sentence marked. */

/** @import { Listening } from "../listening/listening.js" */
import { byId } from "../dom.js";
import { prefer, preferences } from "../preferences.js";
import { Following } from "./following.js";
import { PageView } from "./page-view.js";
import { TextView } from "./text-view.js";

export class Desk {
  /** The passage of an answer's source that is being shown. @type {string | undefined} */
  #source;
  #listening;
  #views;
  #following;

  /** @param {Listening} listening */
  constructor(listening) {
    // A tap that puts the outline or the speeds away is not meant for the sentence under it.
    let dismisses = false;
    byId("desk").onpointerdown = byId("desk").onkeydown = () => {
      dismisses = Boolean(document.querySelector(":popover-open"));
    };
    const choose = (/** @type {string | undefined} */ id) =>
      dismisses || listening.playFrom(listening.script.find(id));
    this.#listening = listening;
    this.#views = {
      text: new TextView(byId("text"), choose),
      pages: new PageView(byId("pages"), choose),
    };
    this.#following = new Following(byId("desk"), byId("rejoin"), listening.signal);

    listening.watch(
      () => [listening.script],
      () => this.#following.follow(this.#draw()),
    );
    listening.watch(
      () => [listening.moves],
      () => this.rejoin(),
    );
    listening.watch(
      () => [listening.narrator.line],
      () => this.#following.follow(this.#markCurrent()),
    );
    listening.watch(
      () => [listening.bookmarks.ids],
      () => this.#markBookmarks(),
    );
    byId("desk").focus(/** @type {FocusOptions} */ ({ preventScroll: true, focusVisible: false }));
    byId("rejoin").onclick = () => this.rejoin();
    byId("views").onchange = ({ target }) =>
      this.#choose(/** @type {HTMLInputElement} */ (target).value);
    byId("zoom").onclick = () => {
      byId("zoom").ariaPressed = String(byId("pages").classList.toggle("zoomed"));
      if (this.#source) this.showSource(this.#source);
      else this.rejoin();
    };
  }

  switchView() {
    this.#choose(this.#name === "text" ? "pages" : "text");
  }

  rejoin() {
    this.#source = undefined;
    this.#following.rejoin(this.#draw());
  }

  /**
   * On the printed page, if there is one.
   * @param {string} passageId
   */
  showSource(passageId) {
    this.#source = passageId;
    this.#draw();
    this.#following.visit(this.#markSource());
  }

  /** @param {string} view */
  #choose(view) {
    prefer({ view });
    this.rejoin();
  }

  get #name() {
    const wantsPages = this.#source || preferences.view === "pages";
    return wantsPages && this.#listening.paper.pages.length ? "pages" : "text";
  }

  /** Gives the marks of the current sentence. */
  #draw() {
    const name = this.#name;
    byId("views").hidden = !this.#listening.paper.pages.length;
    byId(`view-${name}`, HTMLInputElement).checked = true;
    byId("text").hidden = name !== "text";
    byId("pages").hidden = byId("zoom").hidden = name !== "pages";
    this.#views[name].show(this.#listening.script);
    this.#markBookmarks();
    this.#markSource();
    return this.#markCurrent();
  }

  #markCurrent() {
    return this.#mark("current", [this.#listening.narrator.line?.id]);
  }

  #markBookmarks() {
    return this.#mark("bookmarked", [...this.#listening.bookmarks.ids]);
  }

  #markSource() {
    const sentences = this.#listening.script.find(this.#source)?.passage.sentences ?? [];
    const ids = sentences.map(({ id }) => id);
    return this.#mark("source", ids);
  }

  /**
   * @param {string} kind
   * @param {(string | undefined)[]} ids
   */
  #mark(kind, ids) {
    const lines = ids.flatMap((id) => this.#listening.script.find(id) ?? []);
    return this.#views[this.#name].mark(kind, lines);
  }
}
