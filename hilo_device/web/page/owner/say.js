import { fill, languagePicker } from "../language.js";
import { LANGUAGE, LANGUAGES, WORDS } from "./words.js";

/** @param {keyof typeof WORDS} key @param {Record<string, string | number>} [fields] */
export function say(key, fields = {}) {
  return fill(WORDS[key], fields);
}

/** For a name that the table sent. One with no words stands for itself.
 * @param {"source" | "die" | "verdict"} kind @param {string} name @returns {string} */
export function lookUp(kind, name) {
  return Reflect.get(WORDS, `${kind}.${name}`) ?? name;
}

export function chooseLanguage() {
  return languagePicker(say("language"), LANGUAGE, LANGUAGES);
}
