"""What a page should say, in any language."""

import re

from hilo_device.web.page_words import PHONE_WORDS, messages
from hilo_device.words import speaking


class Wording:
    def __init__(self, language="en", file=PHONE_WORDS):
        with speaking(language):
            self.entries = {message.key: message.translated() for message in messages(file)}

    def __getitem__(self, key):
        return self.entries[key]

    def __call__(self, key, **fields):
        """A pattern for that message. A field that is not given matches anything."""
        entry = self.entries[key]
        forms = []
        for form in [entry] if isinstance(entry, str) else dict.fromkeys(entry.values()):
            parts = re.split(r"\{(\w+)\}", form)
            parts[::2] = map(_escaped, parts[::2])
            parts[1::2] = [_escaped(str(fields[f])) if f in fields else ".+" for f in parts[1::2]]
            forms.append("".join(parts))
        return re.compile(f"(?:{'|'.join(forms)})")


def _escaped(text):
    """Playwright compares with its spaces made plain."""
    return r"\s".join(map(re.escape, re.split(r"\s", text)))
