"""The reveal: who hit, who drinks, and anything else that the room would talk about."""

from hilo_device.console.board import Board
from hilo_device.console.context import Context
from hilo_device.console.dialogs import Tell
from hilo_device.console.scene import GameScene, Go, Next
from hilo_device.console.scenes.pages import Totals
from hilo_device.console.screens import Screen
from hilo_device.games.cards.bodies import Reveal
from hilo_device.games.cards.scenes.view import cards_view, owed_text, totals
from hilo_device.texts.seats import rank_name, rank_sign, suit_of
from hilo_device.words import after_name, key, lazy_text, say, say_n

RESULT_STAYS = 4.0  # seconds, when bots or phones play; otherwise it waits for a press
FRAME = 0.08  # seconds for each frame of the card turning over
LONG_RUN = 2  # hits in a row that are worth a mention
CLEARING_THE_CAP = lazy_text("Earlier sips count until the owner starts a new night.")


class Result(GameScene):
    guarded = True
    repeats = False

    def __init__(self, context: Context, turning: int = 0) -> None:
        super().__init__(context)
        view = cards_view(context)
        assert view.game.last
        self.game, self.turn, self.turning = view.game, view.game.last, turning
        self.owed, self.run = view.owed, view.runs.get(self.turn.guesser, 0)
        self.reached_cap = bool(view.owed.sips) and self.turn.loser in view.capped
        # After "Same night", some of the sips may be from an earlier night.
        self.cap_in_doubt = (
            context.night_was_asked
            and not context.cap_was_explained
            and self.turn.loser in view.capped
        )
        self.callers = [p for p, rank in view.last_calls.items() if rank == self.turn.card]
        self._wait()

    def screen(self) -> Screen:
        turn, tag = self.turn, self.context.tag
        who, title = turn.guesser, after_name("hits!") if turn.hit else after_name("misses")
        guess = rank_sign(turn.guesses[-1])
        if not turn.hit:
            news = say("{card}, not {guess}", card=rank_sign(turn.card), guess=guess)
        elif self.run >= LONG_RUN:
            news = say_n("{count} hit in a row!", "{count} hits in a row!", self.run)
        elif len(turn.guesses) == 1:
            news = say("First guess!")
        else:
            news = say("It is {rank}", rank=rank_name(turn.card))
        if self.reached_cap:
            who, title, news = (
                turn.loser,
                after_name("is at the sip limit"),
                say("Points from now on"),
            )
        elif turn.deck_to:
            who, title = turn.deck_to, after_name("now deals")
        if self.turning:
            who, title = turn.guesser, after_name("said {rank}", rank=guess)
        suit = suit_of(turn.card, self.game.left[turn.card - 1] + 1)
        verb = after_name("drinks") if self.owed.sips else after_name("takes")
        body = Reveal(
            turn.card, suit, news, tag(turn.loser), verb, owed_text(self.owed), self.turning
        )
        return Screen(title, body, ("", key("Next"), key("Totals")), tag(who))

    def board(self) -> Board:
        turn, name = self.turn, self.context.name
        guesser, loser, owes = name(turn.guesser), name(turn.loser), owed_text(self.owed)
        if turn.hit and self.owed.sips:
            headline = say(
                "{guesser} hits! {loser} drinks {owes}", guesser=guesser, loser=loser, owes=owes
            )
        elif turn.hit:
            headline = say(
                "{guesser} hits! {loser} takes {owes}", guesser=guesser, loser=loser, owes=owes
            )
        elif self.owed.sips:
            headline = say("{guesser} misses, and drinks {owes}", guesser=guesser, owes=owes)
        else:
            headline = say("{guesser} misses, and takes {owes}", guesser=guesser, owes=owes)
        news = []
        if self.reached_cap:
            news.append(
                say("{loser} has reached the sip limit: only points from now on.", loser=loser)
            )
        if self.cap_in_doubt:
            news.append(say(CLEARING_THE_CAP))
        if turn.deck_to:
            news.append(say("{name} now deals.", name=name(turn.deck_to)))
        if self.run >= LONG_RUN:
            news.append(
                say_n("That is {count} hit in a row.", "That is {count} hits in a row.", self.run)
            )
        if self.callers:
            news.append(say("Called by {names}.", names=", ".join(map(name, self.callers))))
        if not self.game.left[turn.card - 1]:
            news.append(say("The {rank} pile is closed.", rank=rank_name(turn.card)))
        return Board(headline, " ".join(news[:2]), player=turn.deck_to or turn.guesser, result=True)

    def on_arrow(self, step: int) -> Next:
        return Totals(self, totals(self.context))

    def on_select(self) -> Next:
        if self.cap_in_doubt:
            self.context.cap_was_explained = True
            return Tell(
                self.context, Go.ON, say("Sip limit reached"), say(CLEARING_THE_CAP), "book"
            )
        return self._go_on()

    def _go_on(self) -> Next:
        self.context.sound("turn")
        return Go.ON

    def on_timeout(self) -> Next:
        if not self.turning:
            return self._go_on()
        self.turning -= 1
        self._wait()
        return None

    def _wait(self) -> None:
        view = self.context.view
        unpressed = view.bots or self.game.guesser in view.on_phones
        self.timeout = FRAME if self.turning else RESULT_STAYS if unpressed else None
