"""What an idle board page loops through, for attract.js. It is in the table's language."""

from hilo_device.link import Json
from hilo_device.texts.attract import last_champions, leader_lists
from hilo_device.web.questions import Shown
from hilo_device.words import say, speaking


def attract_of(shown: Shown) -> Json | None:
    views, settings = shown.views, shown.settings
    if not (settings.idle.attract and (shown.attract or shown.asleep)) or views.public.in_play:
        return None
    with speaking(settings.language):
        slides: list[tuple[str, str, list[tuple[int, str, int | None]]]] = [
            (each.title, each.note, [(line.place, line.name, line.points) for line in each.lines])
            for each in leader_lists(views.public)
        ]
        if champions := last_champions(views.public, views.nights):
            how = champions.points or say("A point for each person beaten")
            slides.append((say("Last champion"), how, [(1, ", ".join(champions.names), None)]))
        return {
            "leaders": slides,
            "records": (say("House records"), say("Can you beat them?")),
            "start": (settings.venue.name or "Hi-Lo Table", settings.venue.line),
            "press": say("Press any button to play"),
        }
