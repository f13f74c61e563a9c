"""Everything that lists settings is made from their one declaration."""

import subprocess
import sys
from dataclasses import fields

import pytest

from hilo_device import registry
from hilo_device.games.cards.rules import HOUSE_RULES
from hilo_device.schema import keys_of
from hilo_device.settings import overrides
from hilo_device.settings.model import BASIC, all_keys, declared, headings, offered
from hilo_device.settings.parsing import checked_value, parse_settings

# A third game with one setting, in a process of its own because the list of games is read once.
WITH_A_NEW_GAME = """
import sys, types
from importlib.machinery import ModuleSpec
from hilo_device import registry
from hilo_device.schema import GameSection, Offer, checks, setting

class DartSettings(GameSection):
    help = "Darts."
    legs: int = setting(
        3, checks.Whole(1, 9), "How many legs.", label="Legs", offer={3: Offer("3", "", "Three")}
    )

for name in ("hilo_device.games.darts", "hilo_device.games.darts.settings"):
    module = sys.modules[name] = types.ModuleType(name)
    module.__spec__ = ModuleSpec(name, None)
    module.SECTION, module.COVER = DartSettings, types.SimpleNamespace(title="Darts")
registry.KINDS = ("darts",)

from hilo_device.console.options import dial_keys
from hilo_device.settings.parsing import parse_settings
from hilo_device.settings.writing import as_json, template
from hilo_device.web.owner.settings_form import form
from hilo_device.web.page_words import PHONE_WORDS, messages

settings = parse_settings("[darts]\\nlegs = 5")
assert "# Darts.\\n[darts]\\n# How many legs.\\n#legs = 3" in template()
assert "[cards]" not in template()
assert as_json(settings)["darts"] == {"legs": 5}
assert dial_keys("darts") == ["darts.legs"]
assert [(f["label"], f["value"]) for f in form(settings)[1]["fields"]] == [("Legs", "5")]
assert {m.key: m.english for m in messages(PHONE_WORDS)}["option.darts.legs.3"] == "Three"
"""


def test_one_field_of_a_new_game_reaches_the_file_and_every_menu():
    subprocess.run([sys.executable, "-c", WITH_A_NEW_GAME], check=True)


def test_every_field_of_a_section_is_a_declared_key():
    for heading in headings():
        section = type(BASIC.section(heading))
        assert {field.name for field in fields(section)} - {"options"} == {*keys_of(section)}


@pytest.mark.parametrize("key", [key for key, each in all_keys().items() if each.offer])
def test_every_offered_value_is_allowed(key):
    for value in offered(key):
        typed = declared(key).unset if value is None else value
        assert checked_value(BASIC, key, typed) == value


def test_the_presets_are_the_house_rules():
    assert list(offered("cards.preset")) == list(HOUSE_RULES)


def test_guests_may_change_only_the_language_the_coach_and_the_sound():
    theirs = {key for key, each in all_keys().items() if each.anyone}
    assert theirs == {"language", "cards.coach", "sound.mute", "sound.volume"}


@pytest.mark.parametrize("key", ["games", "games.cards", "labels.peek", "cards", "cards.rules"])
def test_what_is_not_a_setting_is_not_declared(key):
    assert declared(key) is None


def test_a_value_changed_back_gives_the_defaults_again():
    changed = overrides.with_value(BASIC, "cards.coach", True)
    assert changed != BASIC == overrides.with_value(changed, "cards.coach", False)


def test_a_change_to_a_game_that_is_gone_is_dropped(mocker):
    mocker.patch.object(registry, "KINDS", ("cards",))
    changes = {"dice.rounds": [10, 5], "cards.coach": [False, True]}
    assert overrides.applied(BASIC, changes) == overrides.with_value(BASIC, "cards.coach", True)


def test_no_repr_shows_a_password():
    assert "hunter22" not in repr(parse_settings('wifi.password = "hunter22"'))


def test_reading_a_file_loads_no_rules_for_a_game_that_it_leaves_alone():
    code = (
        "import sys; from hilo_device.settings.parsing import parse_settings;"
        "parse_settings('[dice]\\n[dice.payouts]');"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "hilo_device.games.dice.settings" in loaded
    assert [name for name in loaded if ".games." in name and name.endswith(".rules")] == []
