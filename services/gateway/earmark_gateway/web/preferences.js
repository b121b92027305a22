/** What the listener has chosen on this device. */

const DEFAULTS = {
  speed: 1,
  voice: "",
  lang: "en",
  view: "text",
  theme: "",
  textSize: "medium",
  headsetAsks: false,
  toldOfCap: /** @type {string[]} */ ([]),
};

/** @type {typeof DEFAULTS} */
export const preferences = Object.assign(
  {},
  ...Object.entries(DEFAULTS).map(([name, otherwise]) => ({
    [name]: JSON.parse(localStorage.getItem(`earmark.${name}`) ?? "null") ?? otherwise,
  })),
);

/** @param {Partial<typeof DEFAULTS>} changes */
export function prefer(changes) {
  Object.assign(preferences, changes);
  for (const [name, value] of Object.entries(changes)) {
    localStorage.setItem(`earmark.${name}`, JSON.stringify(value));
  }
}
