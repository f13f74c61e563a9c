// Hi-Lo on a phone: whose move it is, the dealer's buttons, its set-up and its menu.

import { h } from "../../../web/page/dom.js";
import {
  carefulButton,
  moveButton,
  person,
  select,
  switchButton,
  table,
} from "../../../web/page/parts.js";
import { cardFace, rankName } from "../../../web/page/props.js";
import { lookUp, nameAt, say } from "../../../web/page/say.js";
import { remember } from "../../../web/page/stored.js";
import { coachIsOn, horseshoe, tapMeans } from "./horseshoe.js";
import { howToPlay, lesson } from "./lesson.js";
import { howItEnded, lastCard, reveal, score } from "./result.js";

/** What only this page knows. A reload forgets it. */
const memory = {
  /** The last result, which stays in sight during the next turn. @type {Result | null} */
  result: null,
  /** The symbol of the first dealer that the host chose. @type {number | null} */
  dealer: null,
};

/** @type {Game<CardsView>} */
export default {
  art: () => [cardFace([1, 0]), cardFace([13, 1])],
  scene,
  rules: howToPlay,
  lesson,
  reveal,
  predict,
  howItEnded,
  score,
  totals,
  menu,
  lobbyMenu: pointsSwitch,
  setUp,
  takesBots: true,
  viewChanged,
  quickMoves: ["call"],
  stillMeant,
};

/** @param {App<CardsView>} app @returns {Scene} */
function scene(app) {
  const { view } = app;
  const asked = prompt(app);
  const result = view.reveal ?? memory.result;
  const last = result && lastCard(view, result);
  return {
    ...asked,
    key: `${view.turn.toPlay} ${view.turn.told} ${tapMeans(view)} ${asked.mine}`,
    actions: asked.actions || last,
    body: [horseshoe(app), app.isBoard && last],
    seatNote: (place) => {
      const [sips = 0, points = 0] = view.counts[place] ?? [];
      return { score: `${sips + points}`, role: roleOf(view, place) };
    },
  };
}

/** @param {App<CardsView>} app @returns {Omit<Scene, "body">} */
function prompt(app) {
  const { turn, me } = app.view;
  if (turn.offering) return stuck(app);
  if (turn.awaitsGuess) return guessing(app);
  const rank = rankName(turn.guesses[turn.guesses.length - 1] ?? 0);
  const name = nameAt(app.view, turn.guesser);
  const headline = say(me?.place === turn.guesser ? "cards.youSaid" : "cards.says", { name, rank });
  if (me?.place !== turn.dealer) {
    const detail =
      callHint(app.view) || say("cards.answers", { name: nameAt(app.view, turn.dealer) });
    return { headline, detail, actions: undo(app) };
  }
  if (turn.guesses.length > 1) {
    const actions = carefulButton(app, "", say("cards.redraw"), { do: "redraw" });
    return { headline, detail: say("cards.show"), mine: true, actions };
  }
  const actions = ["lower", "right", "higher"].map((said) =>
    moveButton(app, `.primary.answer.says-${said}`, lookUp(`cards.said.${said}`), {
      do: "answer",
      said,
    }),
  );
  return { headline, detail: say("cards.answer"), mine: true, actions };
}

/** @param {App<CardsView>} app @returns {Omit<Scene, "body">} */
function guessing(app) {
  const { view } = app;
  const { turn, cardRules } = view;
  const mine = view.me?.place === turn.guesser;
  const fields = { name: nameAt(view, turn.guesser), rank: rankName(turn.guesses[0] ?? 0) };
  const headline = lookUp(`cards.${turn.told ?? "guess"}${mine ? ".you" : ""}`, fields);
  const dealer = { name: nameAt(view, turn.dealer) };
  const untouched = turn.toPlay === cardRules.cards && !turn.told;
  let detail = say(view.me?.place === turn.dealer ? "cards.youDeal" : "cards.deals", dealer);
  if (cardRules.realDeck && untouched) {
    detail = say(cardRules.fullDeck ? "cards.shuffle" : "cards.layOut", dealer);
  } else if (mine) {
    const again = turn.told ? `${say("cards.again")} ` : "";
    detail = again + say(turn.atRisk ? "cards.atRisk" : "cards.tap");
  } else if (view.me?.card) {
    detail = say("cards.youDeal.look");
  } else {
    detail = callHint(view) || detail;
  }
  return { headline, detail, mine, actions: undo(app) };
}

/** Anyone may decide for a bot. @param {App<CardsView>} app @returns {Omit<Scene, "body">} */
function stuck(app) {
  const { turn, me, seats } = app.view;
  const dealing = me?.place === turn.dealer;
  const mine = dealing || Boolean(me && seats[turn.dealer]?.bot);
  const name = nameAt(app.view, turn.dealer);
  return {
    headline: say(dealing ? "cards.stuck.you" : "cards.stuck", { name }),
    detail: say("cards.stuck.why"),
    mine,
    actions: mine && [
      carefulButton(app, "", say("cards.giveUp", { sum: turn.deckSum }), {
        do: "concede",
        mercy: false,
      }),
      moveButton(app, ".primary", say("cards.playOn"), { do: "play-on" }),
      carefulButton(app, "", say("cards.mercy"), { do: "concede", mercy: true }),
    ],
  };
}

/** @param {App<CardsView>} app */
function undo(app) {
  return app.view.me?.mayUndo && moveButton(app, "", say("undo"), { do: "undo" });
}

/** @param {CardsView} view */
function callHint(view) {
  if (view.me?.call) return say("cards.called", { rank: rankName(view.me.call) });
  return tapMeans(view) === "call" ? say("cards.call") : "";
}

/** @param {CardsView} view @param {number} place */
function roleOf(view, place) {
  if (place === view.turn.dealer) return say("cards.role.dealer");
  if (place === view.turn.guesser) return say("cards.role.guesser");
  return view.callers.includes(place) ? say("cards.role.caller") : "";
}

/** @param {CardsView} view @returns {Child} */
function totals(view) {
  const rows = view.seats.map((seat, place) => [
    person(seat),
    ...(view.counts[place] ?? []).slice(0, 3),
  ]);
  const headings = [
    say("totals.who"),
    say("totals.sips"),
    say("totals.points"),
    say("totals.calls"),
  ];
  const capped = view.counts.map(
    (count, place) =>
      count[3] === 1 && h("p.hint", null, say("totals.capped", { name: nameAt(view, place) })),
  );
  return [table(headings, rows), capped];
}

/** @param {App<CardsView>} app @returns {Child} */
function menu(app) {
  const { me, turn } = app.view;
  const coach = coachIsOn(app.view);
  const stuck = turn.stuck && turn.dealer === me?.place;
  const giveUp = say("menu.giveUp", { sum: turn.deckSum });
  const toggleCoach = () => {
    remember("coach", !coach);
    app.redraw();
  };
  return [
    me && switchButton(say("menu.coach"), coach, toggleCoach),
    stuck && carefulButton(app, "", giveUp, { do: "concede", mercy: false }),
    stuck && carefulButton(app, "", say("cards.mercy"), { do: "concede", mercy: true }),
    pointsSwitch(app),
  ];
}

/** @param {App} app */
function pointsSwitch(app) {
  const { me, seats, allOnPoints } = app.view;
  if (!me || allOnPoints) return null;
  const on = Boolean(seats[me.place]?.points);
  const toggle = () => app.send({ do: "points", on: !on });
  return switchButton(say("menu.points"), on, !app.busy && toggle);
}

/** @param {App} app @param {unknown} _ @param {number} bots @returns {SetUp} */
function setUp(app, _, bots) {
  const seats = app.view.seats.filter((seat) => !seat.away);
  const alone = seats.length === 1 && !bots;
  const dealer = seats.some((seat) => seat.symbol === memory.dealer) ? memory.dealer : null;
  /** @type {[number | null, string][]} */
  const names = seats.map((seat) => [seat.symbol, seat.name]);
  return {
    hidden: bots || alone ? ["cards.deck"] : [], // a bot cannot hold real cards
    detail: alone ? say("lobby.alone") : undefined,
    fields: select(
      say("lobby.dealer"),
      [[null, say("lobby.random")], ...names],
      dealer,
      (symbol) => {
        memory.dealer = symbol;
        app.redraw();
      },
    ),
    first: dealer,
  };
}

/** @param {CardsView} view @param {Move} move @returns {CardsView} */
function predict(view, move) {
  const { me, turn } = view;
  const rank = Number(move.rank);
  if (!me || move.do !== tapMeans(view) || !turn.possible.includes(rank)) return view;
  if (move.do === "call") return { ...view, me: { ...me, call: rank } };
  if (move.do !== "guess") return view;
  return { ...view, turn: { ...turn, guesses: [...turn.guesses, rank], awaitsGuess: false } };
}

/** @param {CardsView} view @param {CardsView | null} before @param {Local} local */
function viewChanged(view, before, local) {
  if (`${before?.me?.card}` !== `${view.me?.card}`) local.peeking = false;
  const sameDeck = before && `${before.turn.left}` === `${view.turn.left}`;
  memory.result = sameDeck ? (before.reveal ?? memory.result) : null;
}

/** A call that crossed with the first guess is still fair, as a guess gives nothing away.
 * @param {Move} move @param {CardsView} sentAt @param {CardsView} now */
function stillMeant(move, sentAt, now) {
  const onlyGuessed = !sentAt.turn.guesses.length && now.turn.guesses.length === 1;
  return move.do === "call" && now.step === sentAt.step + 1 && onlyGuessed;
}
