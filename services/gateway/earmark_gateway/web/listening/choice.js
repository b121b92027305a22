/** The voice and language to use: the listener's own, as far as they are still on offer. */

/** @import { Choices } from "../types.js" */
import { preferences } from "../preferences.js";

/**
 * Questions can be asked in a language that papers cannot be narrated in.
 * @param {Choices} choices
 */
export function chosen({ voices, languages }) {
  const language = languages.find(({ id }) => id === preferences.lang) ?? languages[0];
  const narration = language.cannot_narrate ? languages[0].id : language.id;
  const able = voices.filter((voice) => voice.langs.includes(narration));
  const voice = able.find(({ id }) => id === preferences.voice) ?? able[0];
  return { language, narration, voice, able };
}
