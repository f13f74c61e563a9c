"""Why a field was refused, in the page's own labels and language. It never quotes hilo.toml."""

from hilo_device.games.dice import settings as dice
from hilo_device.names import MAX_NAME, BadName, NameFault, clean_name, name_key
from hilo_device.settings import values
from hilo_device.settings.errors import Mistake, clipped
from hilo_device.settings.schema import SECTIONS
from hilo_device.web.owner.settings_form import Field, Kind
from hilo_device.words import say


def explain(field: Field, text: str, mistake: Mistake) -> str:
    if ("dice", "min_stake") in mistake.keys and len(mistake.keys) > 1:
        return _stakes(mistake)
    if field.kind is Kind.CHOICE:
        return say("Choose one from the list.")
    if field.kind is Kind.LINES:
        return _regulars(text)
    if field.kind is Kind.NUMBERS:
        return say("Type two numbers from 0 to 99, such as 10, 5.")
    section, name = field.key.split(".")
    match SECTIONS[section].settings[name].check:
        case values.Whole(least, most):
            return say("Type a whole number from {least} to {most}.", least=least, most=most)
        case values.Words(most):
            return _text_fault(text, most)
    return say("The table does not know this time zone. Type one such as Europe/London.")


def _stakes(mistake: Mistake) -> str:
    if ("dice", "max_stake") in mistake.keys:
        least, most = say(dice.MIN_STAKE.label), say(dice.MAX_STAKE.label)
        return say('"{least}" cannot be above "{most}".', least=least, most=most)
    return say("The starting chips would be too few for the smallest bet.")


def _regulars(text: str) -> str:
    seen = set()
    for name in filter(str.strip, text.splitlines()):
        if fault := _text_fault(name, MAX_NAME):
            return f"{clipped(name)}: {fault}"
        if (key := name_key(clean_name(name))) in seen:
            return say("{name} looks the same as an earlier name.", name=clipped(name))
        seen.add(key)
    return say("Too many names. The most is {most}.", most=values.MAX_PLAYERS)


def _text_fault(text: str, most: int) -> str:
    try:
        clean_name(text, most)
    except BadName as error:
        if error.fault is NameFault.TOO_LONG:
            return say("Too many letters. The most is {most}.", most=most)
        return say("It has a character that the table cannot show. Type it afresh.")
    return ""
