"""People close the page, take a break, dawdle and leave, and play goes on."""

import pytest

from hilo_device.games.cards.commands import Answer, Concede, Guess, StartCards
from hilo_device.games.cards.moves import PassedOver
from hilo_device.games.dice.commands import Ready, SetStakes, StartDice
from hilo_device.games.dice.table import DiceReason
from hilo_device.records.export import record_of
from hilo_device.records.replay import replay, result_of
from hilo_device.table.commands import BOT, BUTTONS, Actor, Reason, Role
from hilo_device.table.ending import EndGame, Rematch, Undo
from hilo_device.table.notices import Happening
from hilo_device.table.phones import RemoveSeat, Sit, StartGame
from hilo_device.table.presence import (
    ComeBack,
    Connected,
    GoOnWithout,
    KeepWaiting,
    Quit,
    TakeBreak,
)
from hilo_device.table.seating import Join
from tests.support.core import NAMES, Core

RIDING = '[dice]\nform = "casino"\nties = "ride"\n'


class Bar(Core):
    """Everyone sits on a phone, which is called by their name. Ann deals."""

    def __init__(self, kind="cards", people=3, settings="", bots=0, **options):
        super().__init__(f"[phones]\nenabled = true\n{settings}")
        for name in NAMES[:people]:
            self.do(Actor(Role.GUEST, phone=name), Sit(self.table.state.notes.phone_code, name))
        start = StartCards("Ann", **options) if kind == "cards" else StartDice()
        self.do(phone("Ann"), StartGame(kind, start, bots))

    @property
    def presence(self):
        return self.view.presence

    @property
    def told(self):
        return [(notice.what, notice.about.id) for notice in self.view.notices if notice.about]

    def close_page(self, *names):
        self.do(BOT, Connected(self.table.state.connected - set(names)))

    def open_page(self, *names):
        self.do(BOT, Connected(self.table.state.connected | set(names)))

    def wait(self, seconds):
        end = self.clock.time + seconds
        while (due := self.table.waiting_due) is not None and due <= end:
            self.clock.time = due
            self.do(BOT, KeepWaiting())
        self.clock.time = end

    def guess_wrong(self):
        self.do(self.game.guesser, Guess(next(r for r in self.game.possible if r != self.card)))

    def finish(self):
        while not self.game.over:
            self.do(self.game.guesser, Guess(self.card))
            if self.game.guesses:
                self.do(self.game.dealer, Answer("right"))

    def ready(self, name, **stakes):
        self.do(phone(name), SetStakes(name, stakes), Ready(name))

    def record(self):
        return record_of([(0, move) for move in self.store.games[-1]])

    def assert_replays(self):
        """Purses are left out, as a record lacks the bets of a round that is not finished."""
        replayed, played = result_of(replay(self.record())), result_of(self.game)
        assert replayed | {"chips": None} == played | {"chips": None}


def phone(name):
    return Actor(Role.SEAT, name, name)


def test_a_closed_page_is_waited_for_in_plain_sight_and_then_passed_over():
    bar = Bar()
    bar.close_page("Bo")
    assert bar.presence.countdowns == {"Bo": 20}
    bar.wait(19.5)
    assert (bar.game.guesser, bar.presence.countdowns) == ("Bo", {"Bo": 1})
    bar.wait(0.5)
    assert (bar.game.guesser, bar.presence.away) == ("Cy", {"Bo": "asleep"})
    assert bar.told[-2:] == [(Happening.AWAY, "Bo"), (Happening.PASSED_OVER, "Bo")]
    bar.hit()
    assert (bar.game.guesser, bar.play.showing_result) == ("Cy", True)  # with no second wait
    bar.assert_replays()


def test_a_closed_page_costs_nothing_until_play_waits_for_it():
    bar = Bar()
    bar.close_page("Cy")
    bar.wait(300)
    bar.hit()
    assert (bar.presence.away, bar.presence.countdowns) == ({}, {"Cy": 20})


def test_a_phone_that_slept_comes_back_by_itself_and_one_on_a_break_does_not():
    bar = Bar(people=4)
    bar.do(phone("Di"), TakeBreak("Di"))
    bar.close_page("Bo", "Di")
    bar.wait(20)
    bar.open_page("Bo", "Di")
    assert (bar.presence.away, bar.told[-1]) == ({"Di": "break"}, (Happening.BACK, "Bo"))
    bar.do(phone("Di"), ComeBack("Di"))
    bar.hit()
    assert bar.game.guesser == "Di"


def test_bets_lock_with_no_tap_when_the_last_seat_awaited_is_away():
    bar = Bar("dice")
    bar.do(phone("Cy"), SetStakes("Cy", {"in": 5}))
    bar.close_page("Cy")
    bar.ready("Ann", hi=3)
    bar.ready("Bo", lo=3)
    bar.wait(20)
    assert (bar.game.locked, set(bar.game.bets), bar.game.chips["Cy"]) == (True, {"Ann", "Bo"}, 100)
    bar.throw(2, 4, 6)
    assert bar.play.waiting_for == ("Ann", "Bo")
    assert bar.refusal(BUTTONS, SetStakes("Cy", {"hi": 3})) is DiceReason.AWAY
    bar.assert_replays()


@pytest.mark.parametrize("kind", ["cards", "dice"])
def test_after_30_seconds_another_player_may_go_on_without_a_slow_seat_once(kind):
    bar = Bar(kind)
    if kind == "dice":
        bar.ready("Ann", hi=3)
        bar.ready("Cy", hi=3)
    bar.wait(29)
    assert bar.refusal(phone("Cy"), GoOnWithout("Bo")) is Reason.TOO_LATE
    bar.wait(1)
    assert bar.presence.slow == ("Bo",)
    assert bar.refusal(phone("Bo"), GoOnWithout("Bo")) is Reason.NOT_ALLOWED
    bar.do(phone("Cy"), GoOnWithout("Bo"))
    assert (bar.view.notices[-1].by.id, bar.presence.slow) == ("Cy", ())
    bar.hit() if kind == "cards" else bar.throw(2, 4, 6)
    assert "Bo" in bar.table.state.waits


def test_others_coming_and_going_do_not_put_off_the_wait():
    bar = Bar()
    bar.close_page("Bo")
    for _ in range(4):
        bar.do(BUTTONS, Join("Zed"))
        bar.do("Zed", Quit("Zed"))
        bar.wait(5)
    assert bar.presence.away == {"Bo": "asleep"}


def test_a_table_with_no_phones_times_nobody():
    assert Core().start_cards().table.waiting_due is None


def test_an_away_dealer_keeps_the_deck_the_table_answers_and_they_owe_points():
    bar = Bar()
    bar.do(phone("Ann"), TakeBreak("Ann"))
    card = bar.card
    bar.do("Bo", Guess(card))
    assert (bar.game.dealer, bar.play.counts["Ann"]) == ("Ann", (0, card))
    bar.guess_wrong()
    assert bar.game.told
    bar.do(phone("Ann"), ComeBack("Ann"))
    assert bar.play.units["Ann"] == "sips"


def test_a_real_deck_passes_from_an_away_dealer_even_in_mid_turn():
    bar = Bar(people=4, deck="real")
    bar.do(phone("Bo"), Guess(7))
    bar.do(phone("Ann"), Answer("higher"), TakeBreak("Ann"))
    assert (bar.game.dealer, bar.game.guesser, bar.game.guesses) == ("Bo", "Cy", ())
    assert bar.game.missed == {}
    bar.assert_replays()


@pytest.mark.parametrize("command", [TakeBreak, Quit])
def test_a_guesser_may_go_in_mid_turn_and_the_next_gets_a_card_that_nobody_knows(command):
    bar = Bar()
    bar.guess_wrong()
    bar.do("Ann", Answer(None))
    bar.do(phone("Bo"), command("Bo"))
    assert (bar.game.guesser, bar.game.guesses, bar.game.missed) == ("Cy", (), {"Bo": 1})
    assert bar.table.state.play.card_is_secret
    assert ("Bo" in bar.game.players) == (command is TakeBreak)
    bar.assert_replays()


def test_a_dealer_who_leaves_in_mid_turn_goes_once_the_card_is_shown():
    bar = Bar()
    bar.guess_wrong()
    bar.do(phone("Ann"), Quit("Ann"))
    assert (bar.presence.away, bar.view.on_phones) == ({"Ann": "gone"}, {"Bo", "Cy"})
    card = bar.card
    bar.do("Bo", Guess(card))
    assert (bar.game.players, bar.play.showing_result) == (("Bo", "Cy"), True)
    assert (bar.play.owed, bar.presence.away) == ((0, card), {})


def test_locked_bets_stand_for_someone_who_leaves():
    bar = Bar("dice", 2)
    bar.ready("Ann", hi=3)
    bar.ready("Bo", lo=3)
    bar.do(phone("Bo"), Quit("Bo"))
    bar.throw(2, 4, 6)
    assert (bar.game.chips["Bo"], bar.play.showing_result) == (97, True)
    bar.ready("Ann", hi=3)
    assert (bar.game.players, bar.game.locked) == (("Ann",), True)


def test_when_one_of_two_leaves_the_game_waits_for_someone_to_join():
    bar = Bar(people=2)
    bar.do(phone("Bo"), Quit("Bo"))
    assert bar.presence.needed == ("Bo",)
    bar.do(BUTTONS, Join("Cy"))
    assert (bar.game.players, bar.game.guesser, bar.presence.needed) == (("Ann", "Cy"), "Cy", ())


@pytest.mark.parametrize("kind", ["cards", "dice"])
def test_against_bots_a_break_holds_the_game_and_leaving_closes_it(kind):
    bar = Bar(kind, people=1, bots=2)
    bar.do(phone("Ann"), TakeBreak("Ann"))
    assert bar.presence.deserted
    bar.do(phone("Ann"), Quit("Ann"))
    assert (bar.play, bar.view.gathered) == (None, ())


def test_when_every_phone_goes_at_once_nobody_loses_a_turn():
    bar = Bar()
    bar.close_page("Ann", "Bo", "Cy")
    bar.wait(100)
    assert (bar.presence.away, bar.game.guesser) == ({}, "Bo")


def test_who_is_away_outlasts_a_power_cut_and_the_rest_get_their_full_wait():
    bar = Bar(people=4)
    bar.do(phone("Bo"), TakeBreak("Bo"))
    bar.restart()
    bar.wait(100)
    assert (bar.presence.away, bar.game.guesser) == ({"Bo": "break"}, "Cy")
    bar.open_page("Ann", "Bo", "Di")
    assert (bar.presence.away, bar.presence.countdowns) == ({"Bo": "break"}, {"Cy": 20})


def test_undo_takes_back_the_turn_with_the_passing_over_that_followed_it():
    bar = Bar()
    bar.do(phone("Cy"), TakeBreak("Cy"))
    bar.hit()
    assert PassedOver("Cy") in bar.store.games[-1]
    bar.do(BUTTONS, Undo())
    assert (bar.game.last, bar.game.missed, bar.presence.away) == (None, {}, {"Cy": "break"})
    bar.assert_replays()


def test_the_buttons_can_take_over_from_a_phone_that_has_died():
    bar = Bar()
    bar.close_page("Bo")
    bar.wait(20)
    bar.do(BUTTONS, ComeBack("Bo"))
    assert (bar.presence.away, bar.view.on_phones) == ({}, {"Ann", "Cy"})


@pytest.mark.parametrize("again", [Rematch(), StartGame("dice", StartDice())])
def test_the_next_game_seats_only_those_who_are_there(again):
    bar = Bar(people=5)
    bar.do(phone("Ed"), TakeBreak("Ed"))
    bar.finish()
    bar.close_page("Di")
    bar.do(phone("Cy"), RemoveSeat("Cy"))
    bar.do(phone("Ann"), again)
    assert (bar.game.players, bar.presence.away) == (("Ann", "Bo"), {})
    assert bar.told[-2:] == [(Happening.NOT_SEATED, "Di"), (Happening.NOT_SEATED, "Ed")]


@pytest.mark.parametrize("bots", [0, 2])
def test_a_rematch_seats_someone_who_sat_down_during_the_ending(bots):
    bar = Bar("dice", 2, bots=bots)
    bar.do(BUTTONS, EndGame())
    bar.do(Actor(Role.GUEST, phone="Zed"), Sit(bar.table.state.notes.phone_code, "Zed"))
    bar.do(BUTTONS, Rematch())
    assert (bar.game.players[-1], bar.view.on_phones) == ("Zed", {"Ann", "Bo", "Zed"})
    assert len({seat.symbol for seat in bar.view.seats}) == 3 + bots


def test_sitting_under_a_players_old_name_does_not_unseat_them():
    bar = Bar()
    code = bar.table.state.notes.phone_code
    bar.do(phone("Cy"), Quit("Cy"))
    bar.do(Actor(Role.GUEST, phone="Cy"), Sit(code, "Cyril"))
    bar.do(Actor(Role.GUEST, phone="Zed"), Sit(code, "Cy"))
    assert bar.view.on_phones == {"Ann", "Bo", "Cy", "Cyril"}


def test_a_newcomer_cannot_give_up_for_a_bot():
    bar = Bar(people=1, bots=2)
    bar.do(BUTTONS, EndGame())
    bot = bar.table.state.ended.play.game.players[1]
    bar.do(phone("Ann"), StartGame("cards", StartCards(bot), 2))
    bar.do(Actor(Role.GUEST, phone="Zed"), Sit(bar.table.state.notes.phone_code, "Zed"))
    assert bar.refusal(phone("Zed"), Concede(True)) is Reason.NOT_HOST
    assert bar.refusal(phone("Ann"), Concede(True)) is Reason.AGAINST_THE_RULES  # it is not stuck


def test_a_rematch_with_too_few_left_is_refused():
    bar = Bar(people=2)
    bar.finish()
    bar.close_page("Bo")
    assert bar.refusal(phone("Ann"), Rematch()) is Reason.TOO_FEW_SEATS


@pytest.mark.parametrize("how", ["break", "leave"])
@pytest.mark.parametrize(("turns", "wins"), [(1, True), (2, True), (3, False)])
def test_missing_up_to_two_turns_costs_no_place(how, turns, wins):
    bar = Bar()
    bar.do(phone("Cy"), TakeBreak("Cy") if how == "break" else Quit("Cy"))
    for _ in range(turns):
        bar.hit()
    bar.do(BUTTONS, ComeBack("Cy") if how == "break" else Join("Cy"))
    bar.finish()
    assert (bar.game.missed, bar.game.drinks["Cy"]) == ({"Cy": turns}, 0)
    assert bar.game.winners == (("Bo", "Cy") if wins else ("Bo",))
    assert tuple(seat.id for seat in bar.view.outcome.leaders) == bar.game.winners
    bar.assert_replays()


def test_someone_who_was_away_for_their_only_turn_is_not_ranked():
    bar = Bar()
    bar.do(phone("Bo"), TakeBreak("Bo"))
    bar.do("Cy", Guess(bar.card))
    bar.do(BUTTONS, EndGame())
    assert bar.table.state.ended.play.game.leaders == ("Ann", "Cy")


def test_those_who_never_bet_cannot_win():
    bar = Bar("dice")
    bar.close_page("Bo", "Cy")
    bar.ready("Ann", hi=3)
    bar.wait(20)
    bar.throw(2, 4, 1)
    bar.do(BUTTONS, EndGame())
    ranking = [(row.place, row.seat.id, row.score) for row in bar.view.outcome.ranking]
    assert ranking == [(1, "Ann", -3), (None, "Bo", 0), (None, "Cy", 0)]
    assert replay(bar.record()).winners == ("Ann",)


@pytest.mark.parametrize("how", ["break", "leave"])
def test_a_riding_stake_still_rides_after_going_and_coming_back(how):
    bar = Bar("dice", 2, RIDING)
    bar.ready("Ann", lo=3)
    bar.ready("Bo", hi=6)
    bar.throw(2, 4, 4)
    bar.do(phone("Bo"), SetStakes("Bo", {"hi": 9, "doubles": 2}))
    bar.do(phone("Bo"), TakeBreak("Bo") if how == "break" else Quit("Bo"))
    bar.restart()
    bar.do(BUTTONS, ComeBack("Bo") if how == "break" else Join("Bo"))
    assert (bar.game.riding["Bo"], bar.game.bets["Bo"], bar.game.chips["Bo"]) == (
        {"hi": 6},
        {"hi": 6},
        94,
    )
    assert bar.refusal("Bo", SetStakes("Bo", {"hi": 0})) is Reason.AGAINST_THE_RULES
    bar.assert_replays()
