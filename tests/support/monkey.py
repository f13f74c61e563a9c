"""Random presses, rolls, waits and pulled cables."""

from hilo_device.hal.events import DieShaken, ReaderStatus, Thrown
from hilo_device.hal.faults import Fault
from hilo_device.names import MAX_NAME
from hilo_device.words import key, say, speaking
from tests.support import people as do

SETTINGS = (
    "",
    'build = "bar"\nplayers = ["Zoë", "Bo", "A very long name that goes on and on"]',
    'build = "bar"\n[cards]\ndeck = "real"\n[dice]\nform = "casino"\nties = "ride"',
    '[cards]\npreset = "screw-the-dealer"\ncoach = true\n[reader]\nkind = "keyed"\n'
    '[dice]\nform = "casino"\npaytable = "balanced"\nstarting_chips = 7\nmin_stake = 2',
)


def fiddle(table, rng):
    """One thing that someone at the table might do."""
    luck = rng.random()
    if luck < 0.80:
        table.press(rng.choices(("guess", "lower", "higher"), (5, 2, 2))[0])
    elif luck < 0.84:
        table.hold(rng.choice(("guess", "guess", "lower", "higher", "peek")), rng.uniform(0.01, 1))
    elif luck < 0.85:
        table.press("back")
    elif luck < 0.87:  # two hands at once
        first, second = rng.sample(("guess", "lower", "higher", "peek", "back"), 2)
        table.down(first)
        table.hold(second, rng.uniform(0.01, 0.7))
        table.up(first)
        table.wait(0.02)
    elif luck < 0.96:
        table.roll(*(rng.randint(1, 6 + (luck < 0.88)) for _ in range(3)))
    elif luck < 0.97:
        faces = (rng.randint(1, 6), rng.randint(1, 6)), rng.randint(1, 6)
        seen = Thrown(*faces, table.loop.console.ticket, confirm=True)
        do.post(
            table,
            rng.choice((seen, ReaderStatus("refused", Fault.COCKED_DIE), DieShaken("a", "A"))),
        )
    elif luck < 0.98:
        cable = rng.choice(("display", "pod", "reader"))
        table.unplug(cable) if rng.random() < 0.3 else table.plug(cable)
    else:
        table.wait(rng.choices((2, 20, 130, 700), (30, 10, 1, 0.2))[0])


def has_a_way_on(table):
    screen = do.screen(table)
    if not screen or any(screen.keys) or screen.has_menu or do.scene(table).timeout:
        return True
    if table.board.attract:  # the idle show's slides label no key, and move on by themselves
        return table.loop.console.due is not None
    with _speaking_as(table):
        return screen.title in (say("Press any button"), say("Press to play"))


def find_way_home(table):
    """Leave by the table's own menus, with three buttons. Fails at a dead end."""
    for _ in range(MAX_NAME + 40):  # a name that is being spelt is erased first, a letter a hold
        table.wait(0.4)
        with _speaking_as(table):
            home, sure, end = say("Choose a game"), say("End this game"), say("End the game")
            rematch, lower = key("Rematch"), key("Lower")
        screen = do.screen(table)
        labels = [label for label, _ in getattr(screen and screen.body, "rows", ())]
        if table.headline == home and not table.board.demo:
            return
        if screen and (screen.title == sure or rematch in screen.keys):
            table.press("guess")
        elif end in labels:
            do.choose(table, end)
        elif screen and screen.keys[0] == lower and not screen.has_menu:
            table.press("lower")
        else:
            table.hold("guess")
    raise AssertionError(f"no way out of {do.screen(table)}")


def _speaking_as(table):
    """Random presses may have changed the table's language."""
    return speaking(do.state(table).settings.language)
