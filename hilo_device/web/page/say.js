import { fill, languagePicker } from "./language.js";
import { LANGUAGE, LANGUAGES, WORDS } from "./words.js";

/** @typedef {Record<string, string | number>} Fields */

const LONGEST = 12; // letters of a name
// A flag, or a letter or emoji with all that is joined to it. Older browsers lack Intl.Segmenter.
const LETTER = /\p{RI}{2}|.(?:[\p{M}\p{Emoji_Modifier}\u{e0020}-\u{e007f}]|\u200d.)*/gu;

/** @param {keyof Words} key @param {Fields} [fields] */
export function say(key, fields) {
  return lookUp(key, fields);
}

/** For a key that is put together from what the table sent. One with no words stands for itself.
 * @param {string} key @param {Fields} [fields] @param {string} [otherwise] @returns {string} */
export function lookUp(key, fields = {}, otherwise = key) {
  /** @type {Record<string, string | Record<string, string>>} */
  const catalogue = WORDS;
  return fill(catalogue[key] ?? otherwise, fields);
}

export function chooseLanguage() {
  return languagePicker(say("language"), LANGUAGE, LANGUAGES);
}

/** For JSON.parse: an unnamed seat goes by its symbol's name, in this page's language.
 * @param {string} _ @param {Partial<Person> | null} value */
export function nameSeats(_, value) {
  return value?.unnamed ? { ...value, name: lookUp(`symbol.${value.symbol}`) } : value;
}

/** @param {string[]} items */
export function listed(items) {
  return items.join(WORDS.comma);
}

/** @param {View} view @param {number} place */
export function nameAt(view, place) {
  return shortName(distinctNames(view.seats.map((seat) => seat.name))[place] ?? "");
}

/** A name for a sentence: short, and unable to reorder the sentence if it runs right to left.
 * @param {string} name */
export function shortName(name) {
  const letters = name.match(LETTER) ?? [];
  const short =
    letters.length > LONGEST
      ? `${letters
          .slice(0, LONGEST - 1)
          .join("")
          .trim()}…`
      : name;
  return /[\u0590-\u08ff\ufb1d-\ufefc]/.test(short) ? `\u2068${short}\u2069` : short;
}

/** Short names that differ as the whole ones do: two that begin alike keep where they part.
 * @param {string[]} names */
export function distinctNames(names) {
  const all = names.map((name) => [...(name.match(LETTER) ?? [])]);
  return all.map((letters, place) => {
    if (letters.length <= LONGEST) return letters.join("");
    const others = all.filter((_, at) => at !== place);
    const parts = others.map((other) =>
      [...letters, ""].findIndex((letter, at) => letter !== other[at]),
    );
    const shared = Math.max(0, ...parts);
    if (shared < LONGEST - 2)
      return `${letters
        .slice(0, LONGEST - 1)
        .join("")
        .trim()}…`;
    const from = Math.min(shared, letters.length - 5);
    return `${letters.slice(0, 6).join("")}…${letters.slice(from, from + 5).join("")}`;
  });
}

/** @param {number} number */
export function signed(number) {
  return number > 0 ? `+${number}` : number < 0 ? `−${-number}` : "0";
}
