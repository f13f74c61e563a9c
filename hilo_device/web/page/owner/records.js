import { h } from "../dom.js";
import { hint, section } from "./parts.js";
import { say } from "./say.js";
import { act } from "./table.js";

/** @param {Overview} overview */
export function records(overview) {
  const lists = overview.records.map(({ title, feats }) =>
    section(
      title,
      feats.length === 0 && hint(say("records.none")),
      feats.map((feat) =>
        h("div.panel", null, h("h3", null, feat.title), h("ol", null, feat.holders.map(holder))),
      ),
    ),
  );
  const { known, struck, most } = overview.names;
  return [
    ...lists,
    section(
      say("names.title"),
      hint(say("names.help", { most })),
      known.length > 0 && nameList(known, ["forget", "strike"]),
    ),
    struck.length > 0 && section(say("names.struck"), nameList(struck, ["allow"])),
  ];
}

/** @typedef {"strike" | "forget" | "allow"} Deed */

/** @param {string[]} names @param {Deed[]} deeds */
function nameList(names, deeds) {
  const rows = names.map((name) =>
    h(
      "li.holder",
      { key: name },
      h("div", null, h("bdi", null, name)),
      deeds.map((deed) => nameButton(deed, name)),
    ),
  );
  return h("div.panel", null, h("ol", null, rows));
}

/** @param {Deed} deed @param {string} name */
function nameButton(deed, name) {
  const onclick = () => {
    if (confirm(say(`records.${deed}.sure`, { name }))) act(deed, { name });
  };
  const label = say(`records.${deed}.name`, { name });
  return h("button.quiet", { onclick, "aria-label": label }, say(`records.${deed}`));
}

/** @param {[string, string]} held @param {number} at */
function holder([name, what], at) {
  return h(
    "li.holder",
    null,
    h("span.place", null, at + 1),
    h("div", null, h("b", null, h("bdi", null, name)), hint(what)),
    nameButton("strike", name),
  );
}
