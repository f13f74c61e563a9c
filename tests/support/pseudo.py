"""A made-up language, a third longer than English, in which no Latin letter is plain.

So any plain letters on a screen are a name, or English that missed the catalogue.
"""

import re
from functools import cache
from gettext import NullTranslations

CODE = "xx"
_LETTERS = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "äбçдéфгхíжкłмñöпчрśтüвшщýżÄБÇДÉФГХÍЖКŁМÑÖПЧРŚТÜВШЩÝŻ",
)


@cache
def lengthened(message):
    parts = re.split(r"(\{[^}]*\}|</?b>)", message)
    words = "".join(
        part if part.startswith(("{", "<")) else part.translate(_LETTERS) for part in parts
    )
    letters = sum(map(str.isalpha, "".join(parts[::2])))
    return words + "ö" * (letters // 3)


class PseudoCatalogue(NullTranslations):
    def gettext(self, message):
        return lengthened(message)

    def ngettext(self, one, many, count):
        return lengthened(one if count == 1 else many)

    def npgettext(self, context, one, many, count):
        return self.ngettext(one, many, count)

    def pgettext(self, context, message):
        return lengthened(message)


def plain_words(text):
    return re.findall(r"[A-Za-z]{2,}", text)
