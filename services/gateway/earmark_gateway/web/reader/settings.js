/** The choice of voice, language and looks. */

/** @import { Listening } from "../listening/listening.js" */
import { openDialog } from "../dialogs.js";
import { byId, fill, write } from "../dom.js";
import { chosen } from "../listening/choice.js";
import { prefer, preferences } from "../preferences.js";

/** @param {Listening} listening */
export function offerSettings(listening) {
  byId("show-settings").onclick = () => {
    openDialog(byId("settings", HTMLDialogElement));
    listening.reloadChoices();
  };
  byId("show-shortcuts").onclick = () => openDialog(byId("shortcuts", HTMLDialogElement));
  offerVoices(listening);
  offerLook("theme");
  offerLook("textSize");
  const headset = byId("headset-asks", HTMLInputElement);
  headset.checked = preferences.headsetAsks;
  headset.onchange = () => prefer({ headsetAsks: headset.checked });
}

/** @param {Listening} listening */
function offerVoices(listening) {
  const voices = byId("voice", HTMLSelectElement);
  const languages = byId("language", HTMLSelectElement);
  fill(languages, ...listening.choices.languages.map(({ id, name }) => new Option(name, id)));
  voices.onchange = () => listening.choose({ voice: voices.value });
  languages.onchange = () => listening.choose({ lang: languages.value });
  listening.watch(
    () => [listening.choices, listening.voice.paid],
    () => {
      const { choices, voice } = listening;
      const left = choices.allowances.find(({ name }) => name === "spoken")?.left;
      const text = `${left?.toLocaleString("en")} characters of your allowance are left.`;
      write(byId("voice-limit"), voice.paid && left !== undefined ? text : "");
    },
  );
  listening.watch(
    () => [listening.lang],
    () => {
      const { language, voice, able } = chosen(listening.choices);
      fill(
        voices,
        ...able.map((it) => new Option(it.paid ? `${it.label} (paid)` : it.label, it.id)),
      );
      voices.value = voice.id;
      languages.value = language.id;
      const limit = language.cannot_narrate;
      write(byId("language-limit"), limit ? `${limit} You can still ask in ${language.name}.` : "");
    },
  );
}

/**
 * The stylesheets read each from an attribute of the root.
 * @param {"theme" | "textSize"} name
 */
function offerLook(name) {
  const { elements } = byId("settings-form", HTMLFormElement);
  const radios = /** @type {RadioNodeList} */ (elements.namedItem(name));
  const apply = () => (document.documentElement.dataset[name] = radios.value = preferences[name]);
  for (const radio of radios) {
    radio.addEventListener("change", () => {
      prefer({ [name]: radios.value });
      apply();
    });
  }
  apply();
}
