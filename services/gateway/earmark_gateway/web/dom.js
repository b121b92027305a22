/** Building elements. Strings only ever become text nodes, so nothing here can inject markup. */

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  fill(made, ...children);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (made);
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/**
 * Leaves equal text alone, which a screen reader would announce again.
 * @param {Element} parent
 * @param {string} text
 */
export function write(parent, text) {
  if (parent.textContent !== text) parent.textContent = text;
}

/**
 * @template {HTMLElement} [Kind=HTMLElement]
 * @param {string} id
 * @param {new () => Kind} [kind]
 * @returns {Kind}
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof (kind ?? HTMLElement))) throw new TypeError(`The page lacks #${id}.`);
  return /** @type {Kind} */ (found);
}

/**
 * Replace the screen with a fresh copy of a template.
 * @param {string} id
 */
export function showScreen(id) {
  byId("screen").inert = false;
  byId("screen").replaceChildren(byId(id, HTMLTemplateElement).content.cloneNode(true));
}

/** @param {string} name A symbol in icons.svg. */
export function icon(name) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const use = document.createElementNS(svg.namespaceURI, "use");
  use.setAttribute("href", `/web/icons.svg#${name}`);
  svg.setAttribute("class", "icon");
  svg.ariaHidden = "true";
  svg.append(use);
  return svg;
}

/**
 * @param {string} name
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function iconButton(name, label, onclick) {
  const properties = { className: "icon-button", ariaLabel: label, title: label, onclick };
  return element("button", { type: "button", ...properties }, icon(name));
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {string} [look]
 */
export function textButton(label, onclick, look = "quiet small") {
  return element("button", { type: "button", className: `button ${look}`, onclick }, label);
}
