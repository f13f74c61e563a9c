// The form that asks for the table's code, and says what was wrong with the last one.

import { h } from "./dom.js";
import { say } from "./say.js";

const tried = location.pathname.replace(/^\/board|\//g, "");
// The server sends a mistyped address here, with whatever in it might be a code.
const mistyped = new URLSearchParams(location.search).get("typed");

/** @param {boolean} isBoard */
export function codeForm(isBoard) {
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  const open = (event) => {
    event.preventDefault();
    const code = lettersOf(String(new FormData(event.target).get("code")));
    location.assign(`${isBoard ? "/board" : ""}/${code}`);
  };
  const problem = tried ? say("code.wrong") : mistyped && say("code.mistyped");
  const input = h("input.code", {
    name: "code",
    value: lettersOf(tried || mistyped || ""),
    required: "",
    autocapitalize: "characters",
    autocomplete: "off",
    spellcheck: false,
    enterkeyhint: "go",
  });
  return h(
    "form.stack",
    { onsubmit: open },
    problem && h("p.banner", { role: "alert" }, problem),
    h("label.field", null, say("code.label"), input),
    h("button.primary", null, say("code.open")),
  );
}

/** @param {string} text */
function lettersOf(text) {
  return text.toUpperCase().replace(/[^A-Z0-9]/g, "");
}
