"""Setting up Hi-Lo-In."""

from collections.abc import Sequence
from dataclasses import replace

from hilo_device.console.dialogs import Title
from hilo_device.console.dice import options
from hilo_device.console.scene import Item, Next
from hilo_device.console.setup import Setup
from hilo_device.games.dice.chances import allows_sure_win
from hilo_device.table.dice.betting import StartDice
from hilo_device.words import say


class DiceSetup(Setup):
    title = Title("Hi-Lo-In")

    def items(self) -> Sequence[Item]:
        ties = [options.TIES] if self.settings.dice.form == "casino" else []
        published = replace(self.settings.dice.rules, sure_wins=True)
        seated = bool(self.context.view.seats)
        sure_wins = [options.SURE_WINS] if seated and allows_sure_win(published) else []
        return [
            Item(say("Start"), self.start, note=self.names or say("With real chips")),
            *([self.seats_item(with_units=False)] if seated else []),
            *self.option_items(options.FORM, *ties, options.PAYTABLE, options.ROUNDS, *sure_wins),
            Item(say("Back"), self.on_back),
        ]

    def start(self) -> Next:
        return self.send(StartDice(self.settings.dice.rules))
