"""A person who goes through the self-test."""

from tests.support import people as do

BAR = 'build = "bar"\n'


def scene(table):
    return do.scene(table)


def asking(table):
    """The part under test, or None."""
    check = getattr(scene(table), "check", None)
    return check and check.part


def begin(table):
    do.become_owner(table)
    do.choose(table, "Self-test")
    table.wait(3)


def reach(table, part=None, dead=(), refuse=(), yes="guess", no="lower"):
    """Do as asked until this part's turn, or else until the verdict."""
    while (now := asking(table)) not in (None, part):
        name = now.split()[0].lower()
        if now.endswith(" button"):
            table.wait(10.5) if name in dead else table.press(name)
            continue
        if now == "Dice throw":
            table.roll(2, 4, 5)
        table.press(no if now in refuse else yes)
        assert asking(table) != now, f"no answer was taken for {now}"
    assert now == part
    if part is None:
        table.wait(3)


def found(table):
    return {check.part: check for check in table.loop.self_test.runner.checks}


def faults(table):
    return {part: check for part, check in found(table).items() if check.state == "fault"}
