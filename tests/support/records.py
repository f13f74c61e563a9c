"""Records and their statistics, by replaying, with nothing kept."""

from hilo_device.records.export import exported
from hilo_device.records.format import formats
from hilo_device.records.replay import steps, totals_of
from hilo_device.storage.reading import stored_games


def records_in(folder, warn):
    return [(game.number, game.record) for game in exported(stored_games(folder, warn), warn)]


def stats_of(records):
    return totals_of((each["game"], formats()[each["game"]].count(steps(each))) for each in records)
