// Choosing this browser's language, and filling in a message. The choice is kept in a cookie, and
// the server sends the page in that language.

import { h } from "./dom.js";

const YEAR = 365 * 86400;
const GLOBE = "M2 12a10 10 0 1 0 20 0 10 10 0 1 0-20 0h20M12 2c-6 6-6 14 0 20 6-6 6-14 0-20";

/** Each language goes by its own name, beside a globe, so that it can be found from any other.
 * @param {string} label @param {string} value @param {Record<string, string>} names */
export function languagePicker(label, value, names) {
  const options = Object.entries(names).map(([code, name]) => h("option", { value: code }, name));
  return (
    options.length > 1 &&
    h(
      "div.language",
      null,
      h("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: GLOBE })),
      h("select", { value, onchange: choose, "aria-label": label }, options),
    )
  );
}

/** @param {{target: HTMLSelectElement}} event */
function choose(event) {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store needs HTTPS
  document.cookie = `hilo_language=${event.target.value}; path=/; max-age=${YEAR}; samesite=lax`;
  location.reload();
}

const plurals = new Intl.PluralRules(document.documentElement.lang);

/** An entry of a `words.js`, in the form that {count} calls for, with its fields filled in.
 * @param {string | Record<string, string>} entry @param {Record<string, string | number>} fields */
export function fill(entry, fields) {
  const text =
    typeof entry === "string" ? entry : (entry[plurals.select(Number(fields.count))] ?? "");
  return text.replace(/\{(\w+)\}/g, (_, name) => String(fields[name]));
}
