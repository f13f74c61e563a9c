"""The shortest ways on today's table."""

from tests.support import people as do

pick_spot = do.pick_spot


def name_everyone(table, names):
    table.choose("Names and bots")
    for name in names:
        table.press("guess", "guess")
        do.spell(table, name)
    table.choose("Done")
