// Runs before all else, and explains a page that cannot start. It is written in ES5, so that
// a browser too old for the other scripts can still run it.

// biome-ignore lint/complexity/useArrowFunction: ES5 has none
(function () {
  var RETRIES = 3;
  var RETRY_AFTER = 700;
  var PATIENCE = 10000;
  var words = /** @type {HTMLElement} */ (document.querySelector("script[data-old]")).dataset;
  var notice = document.createElement("p");
  var lost = false;
  // The oldest browsers that lay the page out rightly were the first to have aspect-ratio.
  var old = !(window.CSS && CSS.supports("aspect-ratio", "1"));

  function started() {
    return Boolean(document.querySelector("#page > *"));
  }

  function explain() {
    var again = document.createElement("button");
    again.textContent = words.again || "";
    again.style.cssText = "display:block;min-height:44px;margin:1em auto 0;padding:0 1em";
    again.onclick = reload;
    notice.setAttribute("role", "alert");
    notice.style.cssText =
      "position:fixed;top:0;right:0;bottom:0;left:0;z-index:999;margin:0;padding:25vh 1em 0;" +
      "font:1.4em/1.4 sans-serif;text-align:center;color:#fbf6e8;background:#0b0e13";
    notice.textContent = (old ? words.old : words.lost) || "";
    if (!old) notice.appendChild(again);
    document.documentElement.appendChild(notice);
  }

  function reload() {
    location.reload();
  }

  /** The count outlasts the reload. With nowhere to keep it, the page would reload for ever.
   * @param {boolean} failed @returns {number} How many loads in a row have failed. */
  function countFailures(failed) {
    try {
      sessionStorage.failures = failed ? Number(sessionStorage.failures || 0) + 1 : 0;
      return Number(sessionStorage.failures);
    } catch (_) {
      return Infinity;
    }
  }

  /** @param {Event} event */
  function onError(event) {
    var file = /** @type {HTMLLinkElement} */ (event.target);
    if (old || lost) return;
    if (file.tagName === "SCRIPT" || file.rel === "stylesheet") {
      lost = true;
      if (countFailures(true) <= RETRIES) setTimeout(reload, RETRY_AFTER);
      else explain();
    } else if (event instanceof ErrorEvent && !started()) {
      old = event.error instanceof SyntaxError;
      explain();
    }
  }

  function onLoad() {
    if (old || lost || !started()) return;
    countFailures(false);
    notice.remove();
  }

  function onSlow() {
    if (!started()) explain();
  }

  if (old) explain();
  addEventListener("error", onError, true);
  addEventListener("load", onLoad);
  setTimeout(onSlow, PATIENCE);
})();
