// No stray taps: a button acts only if it stood there, meaning the same, for long enough to be
// read before the finger came down.

const READING_TIME = 400;

/** @type {WeakMap<Element, {meaning: string, readAt: number, enabledAt: number}>} */
const buttons = new WeakMap();
/** @type {number | null} */
let fingerDownAt = null;
let timer = 0;

addEventListener("pointerdown", (event) => pressedAt(event.timeStamp), true);
addEventListener("pointercancel", () => pressedAt(null), true);
addEventListener("keydown", () => pressedAt(null), true);
addEventListener("click", dropIfStray, true);

/** @param {number | null} time */
function pressedAt(time) {
  fingerDownAt = time;
}

/** A key or a screen reader may click with no finger. @param {MouseEvent} event */
function dropIfStray(event) {
  const began = fingerDownAt ?? performance.now();
  fingerDownAt = null;
  const target = event.target instanceof Element && event.target.closest("button");
  const known = target && buttons.get(target);
  // Enter in a field clicks its form's button, and was never aimed at it.
  if (!known || (target.type === "submit" && !event.detail)) return;
  if (began < Math.max(known.readAt, known.enabledAt)) {
    event.preventDefault();
    event.stopPropagation();
  }
}

/** Redraws, and notes each button that is new, has moved, or means something else.
 * @param {HTMLElement} root
 * @param {string} screen When this changes, so does the meaning of every button below the top bar.
 * @param {() => void} redraw */
export function watchButtons(root, screen, redraw) {
  const all = () => [...root.querySelectorAll("button")];
  const before = new Map(all().map((button) => [button, button.getBoundingClientRect()]));
  redraw();
  const now = performance.now();
  for (const button of all()) {
    const label = button.dataset.means ?? button.getAttribute("aria-label") ?? button.textContent;
    const meaning = `${button.closest("header") ? "" : screen} ${label}`;
    const was = buttons.get(button);
    const same = was?.meaning === meaning && !moved(before.get(button), button);
    const disabled = button.hasAttribute("aria-disabled");
    buttons.set(button, {
      meaning,
      readAt: same ? was.readAt : now + READING_TIME,
      enabledAt: disabled ? Infinity : Math.min(was?.enabledAt ?? now, now),
    });
  }
  markUnread(all());
}

/** Whether its middle has left the place where it was. @param {DOMRect | undefined} was @param {Element} button */
function moved(was, button) {
  const { left, top, width, height } = button.getBoundingClientRect();
  const [x, y] = [left + width / 2, top + height / 2];
  return !was || x < was.left || x > was.right || y < was.top || y > was.bottom;
}

/** The stylesheet keeps these from looking pressed. @param {HTMLElement[]} all */
function markUnread(all) {
  const now = performance.now();
  const waits = all.map((button) => {
    const wait = (buttons.get(button)?.readAt ?? 0) - now;
    button.toggleAttribute("data-unread", wait > 0);
    return wait > 0 ? wait : Infinity;
  });
  clearTimeout(timer);
  const next = Math.min(...waits);
  if (next < Infinity) timer = setTimeout(() => markUnread(all), next + 1);
}
