"""Hi-Lo-In after the roll: who won what."""

from hilo_device.console.board import Board
from hilo_device.console.context import Context
from hilo_device.console.scene import GameScene, Go, Nested, Next, Scene
from hilo_device.console.screens import NO_KEYS, Fireworks, Listing, Rows, Screen, Throw, signed
from hilo_device.games.dice.bodies import Paid
from hilo_device.games.dice.commands import GoRound, RepeatRound
from hilo_device.games.dice.rules import DiceGame
from hilo_device.games.dice.scenes.all_bets import change_key, choose_seat
from hilo_device.games.dice.scenes.view import dice_view
from hilo_device.games.dice.spot_names import spot_label, spot_meaning
from hilo_device.games.dice.spots import LONG_ODDS, payout_text
from hilo_device.words import after_name, key, say, say_n

FRAME = 0.08
FIREWORKS_FRAMES = 25
NEWS_AFTER = 2.5  # seconds to read the result, before news of the next round covers it
LONG_RUN = 3  # wins in a row that are worth a mention


class Settled(GameScene):
    guarded = True
    repeats = False

    def __init__(self, context: Context, tumbling: int = 0, fresh: bool = False) -> None:
        """The dice roll on screen for `tumbling` frames first. A `fresh` result plays its sound."""
        super().__init__(context)
        view = dice_view(context)
        self.game = game = view.game
        assert game.last
        self.last, self.tumbling, self.fireworks = game.last, tumbling, 0
        self.nets = {p: game.last.net(p) for p in game.players if game.last.involves(p)}
        self.bank_moved = game.banker != game.last.banker and not game.over
        self.last_is_next = game.last_round and not game.over
        self.gain = max(self.nets.values(), default=0)
        self.winners = [player for player, net in self.nets.items() if net == self.gain > 0]
        wins = (paid for paid in game.last.payments if paid.outcome == "win")
        spots = [paid.spot for paid in wins if [paid.player] == self.winners]
        best = max(spots, key=game.rules.pays, default=None)
        self.long_shot = best if best and game.rules.pays(best) >= LONG_ODDS else None
        one_bettor_won = len(self.winners) == 1 and self.winners != [game.last.banker]
        self.run = view.runs.get(self.winners[0], 0) if one_bettor_won else 0
        self.told_of_bank = False
        self.timeout = FRAME if tumbling else None
        if fresh and not tumbling:
            self._land()

    @property
    def stale(self) -> bool:
        return super().stale or not dice_view(self.context).showing_result

    def screen(self) -> Screen:
        roll, tag = self.last.roll, self.context.tag
        if self.tumbling:
            a, b, red = ((face + self.tumbling * 5) % 6 + 1 for face in roll.white_then_red)
            return Screen(say("Rolling…"), Throw((a, b, red), tumbling=self.tumbling), NO_KEYS)
        if self.fireworks and self.long_shot:
            title = say(
                "{spot} pays {pays}!",
                spot=spot_label(self.long_shot),
                pays=self._pays(self.long_shot),
            )
            body = Fireworks(
                (tag(self.winners[0]),), say("wins {chips}", chips=self.gain), self.fireworks
            )
            return Screen(title, body, self._keys())
        word = say("Tie") if roll.tie else say("{spot}!", spot=spot_label(self.last.winners[0]))
        rows = self._rows() if self.game.players else _spots_won(self.game)
        paid = Paid(roll.white_then_red, word, rows)
        if len(self.winners) != 1:
            shared = say_n(
                "{count} player wins {chips}",
                "{count} players win {chips}",
                len(self.winners),
                chips=self.gain,
            )
            title = shared if self.winners else self._no_winner()
            return Screen(title, paid, self._keys())
        title = (
            after_name("wins {count} in a row!", count=self.run)
            if self.run >= LONG_RUN
            else after_name("wins {chips}!", chips=self.gain)
        )
        return Screen(title, paid, self._keys(), tag(self.winners[0]))

    def board(self) -> Board:
        if self.tumbling:
            return Board(say("Rolling…"), result=True)
        names = ", ".join(map(self.context.name, self.winners))
        if self.long_shot:
            headline = say(
                "{name} wins {chips} at {pays}!",
                name=names,
                chips=self.gain,
                pays=self._pays(self.long_shot),
            )
        elif len(self.winners) > 3:
            headline = say_n(
                "{count} player wins {chips}!",
                "{count} players win {chips} each!",
                len(self.winners),
                chips=self.gain,
            )
        elif len(self.winners) > 1:
            headline = say("{names} win {chips} each!", names=names, chips=self.gain)
        elif self.winners:
            headline = say("{name} wins {chips}!", name=names, chips=self.gain)
        else:
            headline = self._no_winner()
        sentences = [f"{self._outcome()}."] if headline != self._outcome() else []
        if self.last.roll.tie:
            sentences.insert(0, f"{say('Red matches a white')}.")
        if self.long_shot:
            sentences = [f"{spot_label(self.long_shot)}: {spot_meaning(self.long_shot)}."]
        if self.run >= LONG_RUN:
            sentences.append(
                say_n(
                    "{name} has won {count} round in a row.",
                    "{name} has won {count} rounds in a row.",
                    self.run,
                    name=names,
                )
            )
        if self.last.banker and (paid := -self.last.bank_net) > 0:
            banker = self.context.name(self.last.banker)
            sentences.append(say("{name} pays {chips}.", name=banker, chips=paid))
        if self.bank_moved and self.game.banker:
            sentences.append(say("{name} banks next.", name=self.context.name(self.game.banker)))
        if self.last_is_next:
            sentences.append(say("Next is the last round!"))
        return Board(headline, " ".join(sentences), result=True, big_win=bool(self.long_shot))

    def on_arrow(self, step: int) -> Next:
        if step < 0:
            self._tell_of_bank()
            return self.send(GoRound())
        if self.game.over or not self.game.players:
            return Payments(self)
        return choose_seat(self, RepeatRound)

    def on_select(self) -> Next:
        if self.game.over:
            return Go.ON
        going_on = self.send(RepeatRound())
        if not dice_view(self.context).game.locked:  # the throw's own screen names the banker
            self._tell_of_bank()
        return going_on

    def on_timeout(self) -> Next:
        if self.tumbling:
            self.tumbling -= 1
            if not self.tumbling:
                self._land()
        elif self.fireworks:
            self.fireworks = (self.fireworks + 1) % FIREWORKS_FRAMES
            self._wait()
        elif self.bank_moved and not self.told_of_bank:
            self._tell_of_bank()
            self._wait()
        else:
            self.timeout = None
            self.context.announce(say("Next is the last round!"), "pass")
        return None

    def _tell_of_bank(self) -> None:
        if self.game.banker and self.bank_moved and not self.told_of_bank:
            self.told_of_bank = True
            self.context.announce(
                say("{name} banks next.", name=self.context.tag(self.game.banker))
            )

    def _rows(self) -> Rows:
        """The bank comes last, under as much of a label as the columns have room for."""
        tag, banker = self.context.tag, self.last.banker
        rows = tuple((tag(p), signed(net)) for p, net in self.nets.items() if p != banker)
        if banker is None:
            return rows
        if len(rows) < 2:
            label = say("Bank: {name}", name=tag(banker))
        else:
            label = say("Bank") if len(rows) < 6 else tag(banker)
        return *rows, (label, signed(self.last.bank_net))

    def _land(self) -> None:
        won = self.winners or not self.game.players
        self.context.sound("win" if won else "turn" if self.last.roll.tie else "miss")
        self.fireworks = int(bool(self.long_shot))
        self._wait()

    def _wait(self) -> None:
        news = self.last_is_next or (self.bank_moved and not self.told_of_bank)
        self.timeout = FRAME if self.fireworks else NEWS_AFTER if news else None

    def _keys(self) -> tuple[str, str, str]:
        if self.game.over:
            return "", key("Result"), key("List") if self.last.payments else ""
        if not self.game.players:
            return key("Bets"), key("Lock"), key("List") if self.last.winners else ""
        return key("New bets"), key("Same"), change_key(self.context, key("Change"))

    def _no_winner(self) -> str:
        if any(self.nets.values()) and not self.last.roll.tie:
            return say("The bank wins")
        return self._outcome()

    def _outcome(self) -> str:
        if self.last.roll.tie:
            return (
                say("Main bets ride")
                if self.game.rules.ties == "ride"
                else say("Main bets go back")
            )
        meaning = spot_meaning(self.last.winners[0])
        return meaning[:1].upper() + meaning[1:]

    def _pays(self, spot: str) -> str:
        return payout_text(self.game.rules.pays(spot))


def _spots_won(game: DiceGame) -> Rows:
    spots = game.last.winners if game.last else ()
    return tuple((spot_label(spot), payout_text(game.rules.pays(spot))) for spot in spots)


class Payments(Nested):
    """The last settlement, bet by bet."""

    def __init__(self, parent: Scene) -> None:
        super().__init__(parent.context, parent)
        game, self.at = dice_view(self.context).game, 0
        assert game.last
        self.title = (
            say("Bets paid. Bank {bank}", bank=signed(game.last.bank_net))
            if game.players
            else say("These spots won")
        )
        self.rows = tuple(
            (
                say(
                    "{player}: {stake} on {spot}",
                    player=self.context.tag(paid.player),
                    stake=paid.stake,
                    spot=spot_label(paid.spot),
                ),
                say("tie") if paid.outcome == "tie" else signed(paid.net),
            )
            for paid in game.last.payments
        ) or _spots_won(game)

    def screen(self) -> Screen:
        return Screen(self.title, Listing(self.rows, self.at), ("▲", key("OK"), "▼"))

    def on_arrow(self, step: int) -> Next:
        self.at = (self.at + step) % len(self.rows)
        return None
