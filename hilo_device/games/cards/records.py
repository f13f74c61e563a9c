"""Hi-Lo's records: export, replay, spreadsheet rows, and statistics that leave out drinks."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from hilo_device.engine.moves import Move, Undone
from hilo_device.engine.rules import IllegalMove
from hilo_device.games.cards.moves import (
    Answered,
    CardPlay,
    CardsOpened,
    Conceded,
    PassedOver,
    Recounted,
    Revealed,
)
from hilo_device.games.cards.rules import HOUSE_RULES, PUBLISHED, CardGame, CardRules
from hilo_device.records.fields import Fields, of_kind, within
from hilo_device.records.format import (
    Counts,
    Entry,
    GameFormat,
    KeptMove,
    ReplayStep,
    Row,
    apply_common_event,
    without_none,
)


def opening_entry(opened: CardsOpened) -> Entry:
    return {
        "rules": rules_entry(opened.rules),
        "deck": opened.deck,
        "players": list(opened.players),
        "dealer": opened.dealer,
        "bots": list(opened.bots) or None,
    }


def rules_entry(rules: CardRules) -> str | dict[str, Any]:
    """House rules by their preset's name, or else spelt out."""
    for name, preset in HOUSE_RULES.items():
        if rules == preset:
            return name
    pays = rules.dealer_pays and list(rules.dealer_pays)
    return without_none(**{**vars(rules), "dealer_pays": pays, "quick": rules.quick or None})


def _entry(move: Move, before: CardPlay) -> Entry | None:
    match move:
        case Revealed(card):
            calls = dict(before.apply(move).last_calls) if before.calls else {}
            return {"card": card, "guesses": list(before.game.guesses), "calls": calls or None}
        case Recounted(found, missing):
            return {"event": "recount", "found": found, "missing": missing}
        case PassedOver(player):
            return {"event": "pass", "player": player}
        case Conceded(mercy):
            return {"event": "mercy" if mercy else "give-up"}
    return None


def _undo(kept: list[KeptMove], undo: Undone, at: str | None) -> None:
    """Drop the moves. If the guesser had learnt anything from them, record an undo event."""
    undone = kept[-undo.moves :]
    del kept[-undo.moves :]
    notes = kept[-1].entries
    notes += [entry for _, entries in undone for entry in entries if entry.get("event") == "undo"]
    turns = sum(isinstance(move, Revealed) for move, _ in undone)
    if undo.recorded or turns or any(isinstance(move, Answered) for move, _ in undone):
        notes.append(without_none(event="undo", turns=turns, at=at))


KEYS = ("players", "dealer", "rules", "deck", "turns")
PLAY_KEYS = ("card", "guesses", "calls")
EVENT_KEYS = {
    "join": ("player", "left_of", "bot"),
    "leave": ("player",),
    "pass": ("player",),
    "recount": ("found", "missing"),
    "undo": ("turns",),
    "give-up": (),
    "mercy": (),
    "close": (),
}


def start(record: Fields) -> CardGame:
    record.choice("deck", ("virtual", "real"), "virtual")
    return CardGame.start(record.each("players", str), record.get("dealer", str), _rules(record))


def apply_play(game: CardGame, turn: Fields) -> CardGame:
    for player, rank in turn.get("calls", dict, {}).items():
        game.check_call(player, of_kind(rank, int, "a call"))
    return game.play_turn(turn.get("card", int), turn.each("guesses", int))


def apply_event(game: CardGame, kind: str, event: Fields) -> CardGame:
    match kind:
        case "recount":
            return game.recount(event.get("found", int), event.get("missing", int))
        case "pass":
            return game.pass_over(event.get("player", str))
        case "give-up":
            return game.give_up()
        case "mercy":
            return game.show_mercy()
        case "undo" if event.get("turns", int) < 0:
            raise IllegalMove("an undo takes back 0 or more turns")
    after: CardGame = apply_common_event(game, kind, event)
    return after


def result(game: CardGame) -> dict[str, Any]:
    """What `hilo replay --json` prints."""
    return {
        "drinks": dict(game.drinks),
        "left": list(game.left),
        "over": game.over,
        "dealer": game.dealer,
        "guesser": game.guesser,
        "misses": game.misses,
        "ending": game.ending,
        "players": list(game.players),
        "winners": list(game.winners),
    }


def _rules(record: Fields) -> CardRules:
    if "rules" not in record or isinstance(record.any("rules"), str):
        return HOUSE_RULES[record.choice("rules", HOUSE_RULES, "published")]
    with within("rules"):
        rules = Fields(record.any("rules"), "anything but a preset's name", vars(PUBLISHED))
        pays = None
        if "dealer_pays" in rules:
            costs = rules.each("dealer_pays", int)
            if len(costs) != 2:
                raise IllegalMove('"dealer_pays" is two numbers: for a first and a second hit')
            pays = costs[0], costs[1]
        return CardRules(
            rules.get("full_deck", bool, PUBLISHED.full_deck),
            rules.get("misses_to_pass", int, PUBLISHED.misses_to_pass),
            rules.choice("deck_passes_to", ("guesser", "left"), PUBLISHED.deck_passes_to),
            pays,
            rules.get("quick", bool, PUBLISHED.quick),
        )


def rows(step: ReplayStep[CardGame]) -> list[Row]:
    before, after = step.before, step.after
    if step.kind == "start":
        return [{"player": player, "dealer": after.dealer} for player in after.players]
    if step.kind == "give-up":
        return [{"dealer": before.dealer, "owed_by": before.dealer, "owed": before.deck_sum}]
    if step.kind != "turn" or (turn := after.last) is None:
        return [{"player": step.entry.get("player"), "dealer": after.dealer}]
    return [
        {
            "player": turn.guesser,
            "dealer": turn.dealer,
            **dict(zip(("first_guess", "second_guess"), turn.guesses, strict=False)),
            "card": turn.card,
            "outcome": "hit" if turn.hit else "miss",
            "owed_by": turn.loser,
            "owed": turn.owed,
        }
    ]


# In seconds. A longer gap is a break, a power cut or a change of the clock, and is not counted
# as time spent dealing.
LONGEST_TURN = 600


@dataclass
class _CardPlayer:
    games: int = 0
    turns: int = 0  # as the guesser
    hits: int = 0
    first_guess_hits: int = 0
    turns_dealt: int = 0
    longest_deal: int = 0  # turns in a row
    seconds_dealing: int = 0


def count(steps: Iterable[ReplayStep[CardGame]]) -> Counts:
    players: defaultdict[str, _CardPlayer] = defaultdict(_CardPlayer)
    since, dealer, run, turns, hits = None, None, 0, 0, 0
    for step in steps:
        game = step.after
        if step.kind == "start":
            since = step.entry.get("started")
        if step.kind != "turn" or (turn := game.last) is None:
            continue
        turns, hits = turns + 1, hits + turn.hit
        guessing, dealing = players[turn.guesser], players[turn.dealer]
        guessing.turns += 1
        guessing.hits += turn.hit
        guessing.first_guess_hits += len(turn.guesses) == 1
        dealer, run = turn.dealer, run + 1 if turn.dealer == dealer else 1
        dealing.turns_dealt += 1
        dealing.longest_deal = max(dealing.longest_deal, run)
        dealing.seconds_dealing += _seconds(since, step.entry.get("at"))
        since = step.entry.get("at")
    for player in game.drinks:
        players[player].games += 1
    return {
        "game": {"games": 1, "finished": game.over, "turns": turns, "hits": hits},
        "players": {name: vars(player) for name, player in players.items()},
    }


class CardTotals:
    def __init__(self) -> None:
        self._counts = Counter(games=0, finished=0, turns=0, hits=0)
        self._players: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def add(self, counts: Counts) -> None:
        self._counts.update(counts["game"])
        for name, more in counts["players"].items():
            player = self._players[name]
            longest = max(player["longest_deal"], more["longest_deal"])
            player.update(more)
            player["longest_deal"] = longest

    def summary(self) -> dict[str, Any]:
        names = sorted(self._players, key=str.casefold)
        return {**self._counts, "players": {name: dict(self._players[name]) for name in names}}


def _seconds(start: str | None, end: str | None) -> int:
    if start is None or end is None:
        return 0
    gap = datetime.fromisoformat(end).timestamp() - datetime.fromisoformat(start).timestamp()
    return round(gap) if 0 <= gap <= LONGEST_TURN else 0


FORMAT = GameFormat[CardGame](
    game_type=CardGame,
    keys=KEYS,
    play_keys=PLAY_KEYS,
    event_keys=EVENT_KEYS,
    start=start,
    apply_play=apply_play,
    apply_event=apply_event,
    name_count=lambda game: len(game.drinks),
    result=result,
    opening_move=CardsOpened,
    opening_entry=opening_entry,
    entry=_entry,
    rewrites={Undone: _undo},
    player_keys=("dealer", "owed_by"),
    by_player_keys=("calls",),
    columns=("dealer", "first_guess", "second_guess", "card", "outcome", "owed_by", "owed"),
    rows=rows,
    count=count,
    new_totals=CardTotals,
)
