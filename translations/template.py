"""Every message in the code, with its notes for the translator."""

from contextlib import redirect_stderr
from functools import cache
from io import BytesIO, StringIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract

from hilo_device.web import page_words

ROOT = Path(__file__).parents[1]
SOURCES = ("hilo_device", "hardware/printables")
NOTE = "Translators:"

# For each function: which arguments are messages, its context, and a note for all its messages.
FUNCTIONS = {
    "say": (None, None, None),
    "lazy_text": (None, None, None),
    "phrase": (None, None, "Leave commands, files, pins and the words of hilo.toml as they are."),
    "reader_line": (None, None, "What a dice reader reports, on the OLED: at most 24 letters."),
    "part_fault": (None, None, 'Follows any part, as in "Display: unplugged": about 16 letters.'),
    "say_n": ((1, 2), None, None),
    "say_as": (((1, "c"), 2), None, None),
    "key": (None, "key", "Under a button on the OLED, in capitals: about 9 letters."),
    "after_name": (None, "after a name", "Follows a player's name on the OLED: about 16 letters."),
}
FILE_NOTES = {
    "texts/seats.py": "A card's rank; a seat's symbol, which is its default name "
    "(7 letters); a spot on the dice mat (8 letters a word); or when that spot wins."
}


def template():
    catalog = Catalog(project="Hi-Lo Table", charset="utf-8", fuzzy=False)
    for folder in SOURCES:
        # Babel saves a note up for the next call that it knows, so one pass has to know all.
        notes_at = {
            (file, line, message): notes
            for file, line, message, notes, _ in _found(folder, FUNCTIONS)
        }
        for function, (_, context, note) in FUNCTIONS.items():
            for file, line, message, _, own_context in _found(folder, [function]):
                notes = notes_at.get((file, line, message), ())
                catalog.add(
                    message,
                    locations=[(f"{folder}/{file}", None)],
                    auto_comments=[*notes, *filter(None, [note, FILE_NOTES.get(file)])],
                    context=own_context or context,
                )
    _add_pages(catalog)
    return catalog


def _add_pages(catalog):
    """A key, such as "dice.role.ready", says where on the page its message stands."""
    for page, context in page_words.CONTEXTS.items():
        for message in page_words.messages(page):
            if not message.is_name:
                notes = [message.key, message.note] if message.context == context else []
                catalog.add(
                    message.english,
                    locations=[(f"hilo_device/{message.file}", None)],
                    auto_comments=filter(None, notes),
                    context=message.context,
                )


def _found(folder, functions):
    keywords = {function: FUNCTIONS[function][0] for function in functions}
    for path, source in _sources(folder):
        if any(f"{function}(".encode() in source for function in functions):
            found = extract(
                "python", BytesIO(source), keywords, comment_tags=[NOTE], strip_comment_tags=True
            )
            with redirect_stderr(StringIO()):  # Babel warns of an f-string even in a field's value
                messages = list(found)
            yield from ((path, *message) for message in messages)


@cache
def _sources(folder):
    files = ((path, path.read_bytes()) for path in sorted((ROOT / folder).rglob("*.py")))
    return [
        (path.relative_to(ROOT / folder).as_posix(), source)
        for path, source in files
        if b"hilo_device.words" in source or path.parent.name == "words"
    ]
