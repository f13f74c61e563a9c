import { h, patch } from "../dom.js";
import { data, forgetAnswers } from "./data.js";
import { health } from "./health.js";
import { nights } from "./nights.js";
import { hint } from "./parts.js";
import { records } from "./records.js";
import { chooseLanguage, say } from "./say.js";
import { finishEditing, hasUnsaved, settings } from "./settings.js";
import {
  act,
  call,
  noteClosed,
  pause,
  refresh,
  remember,
  secondsLeft,
  state,
  visit,
} from "./table.js";

const REFRESH_EVERY = 2500;
const WARN_AT = 3; // minutes left
const TABS = { nights, settings, records, health, data };
const NAMES = /** @type {(keyof typeof TABS)[]} */ (Object.keys(TABS));
const ICONS = {
  nights: "M4 20V11M10 20V4M16 20V9M22 20V14",
  settings: "M3 7h18M3 17h18M9 3v8M16 13v8",
  records: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3q0 6 4 6M17 6h4q0 6-4 6M12 15v5M8 20h8",
  health: "M2 12h5l3-8 4 16 3-8h5",
  data: "M12 3v12M7 10l5 5 5-5M4 20h16",
};

/** @type {keyof typeof TABS} */
let tab = NAMES.find((name) => name === visit.tab) ?? "nights";
let codeProblem = "";

state.draw = () => {
  const page = document.getElementById("page");
  if (!state.overview || tab !== "data") forgetAnswers();
  if (page) patch(page, state.overview ? opened(state.overview) : shut());
};

/** @param {Overview} overview */
function opened(overview) {
  const count = Math.max(1, Math.ceil(secondsLeft() / 60));
  const alerts = {
    settings: hasUnsaved(overview),
    health: overview.faults.length > 0,
    data: !overview.date,
  };
  return [
    h(
      "header",
      null,
      h("h1.brand", null, h("bdi", null, overview.venue || say("title"))),
      h("small.hint", null, say("minutesLeft", { count })),
      h("button.quiet", { onclick: close }, say("close")),
    ),
    h(
      "main",
      { key: tab },
      !overview.date &&
        tab === "nights" &&
        h(
          "p.banner",
          null,
          say("date.missing"),
          h("button", { onclick: () => go("data") }, say("date.goSet")),
        ),
      TABS[tab](overview),
    ),
    h(
      "footer",
      null,
      state.problem &&
        h(
          "p.banner",
          { role: "status" },
          state.problem,
          h("button", { onclick: dismiss }, say("dismiss")),
        ),
      state.link === "offline" &&
        (overview.upgrade?.installing
          ? h("p.panel", { role: "status" }, say("upgrade.restarting"))
          : h("p.banner", { role: "status" }, say("offline"), " ", say("offline.old"))),
      count <= WARN_AT && h("p.banner", { role: "status" }, say("closing", { count })),
      h(
        "nav",
        null,
        NAMES.map((name) =>
          h(
            "button",
            { onclick: () => go(name), "aria-current": name === tab ? "page" : null },
            h("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: ICONS[name] })),
            say(`tab.${name}`),
            Reflect.get(alerts, name) &&
              h("i", { role: "img", "aria-label": say("tab.alert") }, "!"),
          ),
        ),
      ),
    ),
  ];
}

/** @param {keyof typeof TABS} to */
function go(to) {
  finishEditing();
  tab = to;
  remember({ tab });
  state.problem = "";
  state.draw();
  scrollTo(0, 0);
}

function dismiss() {
  state.problem = "";
  state.draw();
}

async function close() {
  await finishEditing();
  if (state.overview && hasUnsaved(state.overview) && !confirm(say("close.sure"))) return;
  if (!(await act("close")).mistake) noteClosed("owner");
  state.draw();
}

function shut() {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    enter(document.querySelector("input")?.value ?? "");
  };
  const form = h(
    "form.stack",
    { onsubmit },
    h("h1", null, say("closed")),
    visit.closedBy && h("p", { role: "status" }, say(`closed.${visit.closedBy}`)),
    hint(say("closed.help")),
    h(
      "label.field",
      null,
      say("code.label"),
      h("input.code", { autocomplete: "off", autocapitalize: "characters", required: "" }),
    ),
    codeProblem && h("p.mistake", { role: "alert" }, codeProblem),
    h("button.primary", null, say("code.open")),
    chooseLanguage(),
  );
  const waiting = hint(state.link === "offline" ? say("offline") : say("opening"));
  return [
    h("header", null, h("span.brand", null, say("title"))),
    h("main", null, state.link === "closed" ? form : waiting),
  ];
}

/** @param {string} code */
async function enter(code) {
  const failed = code !== "" && !(await call("enter", code.replace(/\s/g, "").toUpperCase()));
  codeProblem = failed ? say(state.answered ? "code.wrong" : "offline") : "";
  await refresh();
  if (state.overview) codeProblem = "";
}

function enterFromAddress() {
  const code = location.hash.slice(1);
  remember({});
  return enter(code);
}

function keepUp() {
  if (document.hidden || state.link === "closed") return;
  if (state.link === "offline" && visit.closesAt && secondsLeft() < 0) noteClosed();
  state.draw();
  return refresh();
}

async function run() {
  addEventListener("hashchange", enterFromAddress);
  state.draw();
  await enterFromAddress();
  document.addEventListener("visibilitychange", keepUp);
  for (;;) {
    await pause(REFRESH_EVERY);
    await keepUp();
  }
}

run();
