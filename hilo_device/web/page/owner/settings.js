// A field shows the table's value, or else says that it does not. Only its own events save it.

import { h } from "../dom.js";
import { hint, section } from "./parts.js";
import { chooseLanguage, say } from "./say.js";
import { ask, refresh, state } from "./table.js";

/** @type {Map<string, Edit>} By the setting's key. */
const edits = new Map();
/** @type {{key: string, value: string} | null} */
let saved = null;
/** One save goes at a time, so that the table ends on the last. */
let saves = Promise.resolve();

/** Leaves the field that is being typed in, which saves it. Resolves when every save has ended. */
export function finishEditing() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  return saves;
}

/** @param {Overview} overview */
export function hasUnsaved(overview) {
  return overview.settings.some(({ fields }) => fields.some((field) => isStuck(field)));
}

/** @param {Overview} overview */
export function settings(overview) {
  return [
    chooseLanguage(),
    hint(say("settings.help")),
    overview.settings.map(({ title, fields }) => section(title, fields.map(setting))),
  ];
}

/** An edit is forgotten once the table shows its text, or has been heard from since saving it.
 * @param {SettingField} field */
function editOf({ key, value }) {
  const edit = edits.get(key);
  if (!edit || edit.stage === "saving") return edit;
  const confirmed = edit.savedAt !== undefined && state.heard > edit.savedAt;
  if (confirmed) saved = { key, value };
  if (confirmed || (edit.stage === "refused" && edit.text === value)) edits.delete(key);
  return edits.get(key);
}

/** Unsaved, and nothing will save it unless the owner asks. @param {SettingField} field */
function isStuck(field) {
  const stage = editOf(field)?.stage;
  return stage === "refused" || (stage === "typing" && document.activeElement?.id !== field.key);
}

/** @param {SettingField} field */
function setting(field) {
  const { key, kind, value } = field;
  const edit = editOf(field);
  const isSaved = edit ? edit.stage === "saved" : saved?.key === key && saved.value === value;
  const mark = isSaved ? `✓ ${say("settings.saved")}` : edit && markOf(edit, value);
  const mistake = edit?.mistake && say("settings.notSaved", { mistake: edit.mistake });
  return h(
    "div.setting",
    { class: (kind === "text" || kind === "lines") && "wide" },
    h(
      "label",
      { for: key },
      field.label,
      mark && [" ", h("em", { class: !isSaved && "pending" }, mark)],
    ),
    control(field, edit),
    h(
      "small",
      { id: `${key}-note`, role: "status", class: mistake && "mistake" },
      mistake ?? (edit && kind === "choice" ? "" : field.note),
    ),
    edit && isStuck(field) && waysOut(field, edit),
  );
}

/** @param {Edit} edit @param {string} value */
function markOf({ stage, text, mistake }, value) {
  if (stage === "saving") return say("settings.saving");
  return stage !== "saved" && !mistake && text !== value && say("settings.unsaved");
}

/** @param {SettingField} field @param {Edit} edit */
function waysOut({ key, value, choices }, { text }) {
  const label = choices.find(([choice]) => choice === value)?.[1];
  const inForce = label ?? (value.replace(/\n/g, ", ") || "–");
  const discard = () => {
    edits.delete(key);
    state.draw();
  };
  return [
    h("small", null, say("settings.inForce", { value: inForce })),
    h(
      "div.choices",
      null,
      h("button", { onclick: () => save(key, text) }, say("settings.retry")),
      h("button", { onclick: discard }, say("settings.discard")),
    ),
  ];
}

/** @param {SettingField} field @param {Edit | undefined} edit */
function control({ key, kind, value, choices }, edit) {
  const props = {
    id: key,
    value: edit?.text ?? value,
    "aria-describedby": `${key}-note`,
    "aria-invalid": Boolean(edit?.mistake),
  };
  if (kind === "choice") {
    const onchange = (/** @type {FieldEvent} */ event) => save(key, event.target.value);
    const options = choices.map(([choice, label]) => h("option", { value: choice }, label));
    return h("select", { ...props, onchange }, options);
  }
  const oninput = (/** @type {FieldEvent} */ { target }) => {
    edits.set(key, { text: target.value, stage: "typing" });
    state.draw();
  };
  const onblur = (/** @type {FieldEvent} */ { target }) => {
    // A call, a locked screen or the page's closing also takes the focus, perhaps in mid-word.
    const left = state.overview && document.activeElement !== target;
    if (left && edits.get(key)?.stage === "typing") save(key, target.value);
  };
  const onkeydown = (/** @type {FieldEvent & KeyboardEvent} */ event) => {
    if (event.key === "Enter" && !event.isComposing && edits.has(key))
      save(key, event.target.value);
  };
  const typed = { ...props, oninput, onblur };
  if (kind === "lines") return h("textarea", { ...typed, rows: 5, dir: "auto" });
  const inputmode = kind === "number" ? "numeric" : "text";
  return h("input", { ...typed, onkeydown, inputmode, enterkeyhint: "done", autocomplete: "off" });
}

/** Settings of one section can clash, so saving one may end the reason why another was refused.
 * That one stays unsaved until the owner tries again. @param {string} key */
function forgetMistakesBeside(key) {
  const [heading] = key.split(".");
  for (const [other, edit] of edits) if (other.startsWith(`${heading}.`)) delete edit.mistake;
}

/** @param {string} key @param {string} text */
function save(key, text) {
  /** @type {Edit} */
  const edit = { text, stage: "saving" };
  edits.set(key, edit);
  state.draw();
  saves = saves.then(async () => {
    const { mistake } = await ask("set", { key, text });
    if (mistake) Object.assign(edit, { stage: "refused", mistake });
    else {
      Object.assign(edit, { stage: "saved", savedAt: state.asked });
      forgetMistakesBeside(key);
    }
    state.draw();
    // The reason is under the field, where the tabs may hide it.
    if (mistake && document.activeElement?.id === key)
      document.activeElement.parentElement?.scrollIntoView({ block: "nearest" });
    refresh();
  });
}
