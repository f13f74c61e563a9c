// What this browser remembers across reloads. A browser that refuses storage only forgets sooner.

/** @type {Record<string, unknown>} */
let kept = {};
try {
  kept = { ...JSON.parse(localStorage.getItem("hilo") ?? "{}") };
} catch {}

/** @template T @param {string} key @param {T} otherwise @returns {T} */
export function recall(key, otherwise) {
  return /** @type {T} */ (kept[key] ?? otherwise);
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  kept[key] = value;
  try {
    localStorage.setItem("hilo", JSON.stringify(kept));
  } catch {}
}
