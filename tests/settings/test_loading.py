import os

import pytest

from hilo_device.app.start import settings_warnings
from hilo_device.selftest import computer
from hilo_device.settings import last_good, loading
from hilo_device.settings.errors import NoGoodSettingsError, SettingsError
from hilo_device.settings.loading import load_settings, overlooked_warnings, settings_for_table
from hilo_device.settings.model import BAR, BASIC
from hilo_device.settings.writing import template
from hilo_device.textfile import EncodingGuess


@pytest.fixture
def boot(tmp_path, monkeypatch):
    """The card's FAT partition, with no other settings in sight."""
    (tmp_path / "boot").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(loading, "TABLE_PLACES", (tmp_path / "boot",))
    return tmp_path / "boot"


def test_no_file_is_the_defaults_unless_one_was_named(boot):
    assert load_settings(None) == BASIC
    with pytest.raises(SettingsError, match=r"hilo\.toml: no such file"):
        load_settings(boot)


@pytest.mark.parametrize("name", ["hilo.toml", "hilo.toml.txt", "HILO.TOML", "Hilo.toml.TXT"])
def test_the_file_is_found_under_the_names_people_give_it(boot, name):
    (boot / name).write_text("build = \u201cbar\u201d\r\n", encoding="utf-16")
    assert load_settings(None) == load_settings(boot) == load_settings(boot / "hilo.toml") == BAR


def test_notepads_copy_wins_while_it_is_the_newer(boot):
    (boot / "hilo.toml").write_text("")
    (boot / "hilo.toml.txt").write_text('build = "bar"')
    os.utime(boot / "hilo.toml", (0, 0))
    assert load_settings(boot) == BAR
    assert load_settings(boot / "hilo.toml") == BASIC


def test_the_current_folder_comes_first(boot):
    (boot / "hilo.toml").write_text("")
    (boot.parent / "hilo.toml").write_text('build = "bar"')
    assert load_settings(None) == BAR


def test_a_huge_file_is_refused(boot):
    (boot / "hilo.toml").write_text("#\n" * 2**15 + "\n")
    with pytest.raises(SettingsError, match="limit of 64 KiB"):
        load_settings(None)


@pytest.mark.parametrize(
    ("bad", "line"), [(b"\nbuild = 'pub'", 2), (b"", None), (bytes(4096), None)], ids=range(3)
)
def test_a_table_plays_on_the_last_good_settings(boot, tmp_path, bad, line):
    (boot / "hilo.toml").write_text('build = "bar"\nowner.reset_pin = true')
    assert settings_for_table(None, tmp_path / "data")[0].owner.reset_pin
    (boot / "hilo.toml").write_bytes(bad)
    for _ in range(2):
        settings, error = settings_for_table(None, tmp_path / "data")
        assert settings == BAR  # without the reset, which would undo a PIN set since
        assert error.line == line


def test_with_no_good_copy_it_plays_on_the_defaults(boot, tmp_path):
    (boot / "hilo.toml").write_text("?")
    (tmp_path / last_good.NAME).write_text("?")
    for data in (None, tmp_path / "new", tmp_path):
        settings, error = settings_for_table(None, data)
        assert (settings, error.line) == (BASIC, 1)


def test_a_table_is_told_of_a_guessed_encoding_and_plays_on_the_file(boot, tmp_path):
    (boot / "hilo.toml").write_bytes('build = "bar" # Zoë'.encode("cp1252"))
    guess = EncodingGuess(str(boot / "hilo.toml"))
    assert settings_for_table(None, tmp_path / "data") == (BAR, guess)


def test_a_name_that_is_refused_costs_a_table_only_that_name(boot, tmp_path):
    text = 'build = "bar"\nplayers = ["Ann", "Ann\ue000", "\u200b", "Bo"]'
    (boot / "hilo.toml").write_text(text, "utf-8")
    with pytest.raises(SettingsError, match=r"hilo\.toml, line 2: name 2 has an invisible"):
        load_settings(None)
    settings, error = settings_for_table(None, tmp_path)
    assert (settings.build, settings.players) == ("bar", ("Ann", "Bo"))
    assert settings_warnings(error) == [
        ("hilo.toml, line 2", "name 2 has an invisible character. That name is ignored.")
    ]
    (tmp_path / last_good.NAME).write_text(text, "utf-8")  # as an earlier release kept it
    (boot / "hilo.toml").write_text("?")
    assert settings_for_table(None, tmp_path)[0] == settings


@pytest.mark.parametrize("ending", [b"\n", b"\r", b"\r\n", b"\r\r\n", b"\r\r\r\n"])
def test_a_mistake_is_on_its_own_line_however_lines_end(boot, ending):
    (boot / "hilo.toml").write_bytes(ending.join([b"", b"[cards]", b"nightly_cup = 3", b""]))
    assert settings_for_table(None, None)[1].line == 3


@pytest.mark.parametrize(("name", "encoding"), [("Иван", "cp1251"), ("小明", "gbk")])
def test_names_in_another_code_page_are_never_garbled_in_silence(boot, name, encoding):
    (boot / "hilo.toml").write_bytes(f'players = ["{name}"]\r\n'.encode(encoding))
    assert isinstance(settings_for_table(None, None)[1], EncodingGuess)


def test_a_copy_that_cannot_be_kept_costs_nothing(boot):
    (boot / "hilo.toml").write_text('build = "bar"')
    assert settings_for_table(None, boot / "hilo.toml" / "data") == (BAR, None)


def test_unchanged_settings_are_not_written_again(boot, tmp_path, mocker):
    (boot / "hilo.toml").write_text('build = "bar"')
    write = mocker.spy(last_good.durable, "write")
    for _ in range(2):
        settings_for_table(None, tmp_path)
    assert write.call_count == 1


def test_a_damaged_copy_is_not_played_on_and_is_kept(boot, tmp_path):
    file, copy = boot / "hilo.toml", tmp_path / last_good.NAME
    file.write_text(good := "dice.starting_chips = 500")
    settings_for_table(None, tmp_path)
    copy.write_text(damaged := copy.read_text().replace("500", "400"))
    file.write_text("?")
    settings, error = settings_for_table(None, tmp_path)
    assert (settings, type(error)) == (BASIC, NoGoodSettingsError)
    file.write_text(good)
    assert settings_for_table(None, tmp_path) == (last_good.load(tmp_path), None)
    assert (tmp_path / "last-good-settings.damaged-1.toml").read_text() == damaged


def test_a_copy_with_no_checksum_is_played_on(boot, tmp_path):
    (tmp_path / last_good.NAME).write_text('build = "bar"')
    (boot / "hilo.toml").write_text("?")
    assert settings_for_table(None, tmp_path)[0] == BAR


@pytest.mark.parametrize(
    "name",
    [
        *("hilo.txt", "HILO", "hilo (1).toml", "hilo copy.toml", "Hi-Lo.toml", "hilo.tml"),
        *("hilo.toml.toml", "hilo.toml.txt.txt", "hilo.toml.rtf", "settings.toml", "hilo.toml.txt"),
    ],
)
def test_settings_under_a_near_name_are_named(boot, name):
    (boot / name).write_text("{\\rtf1" if "rtf" in name else '[wifi]\nname = "Lion"')
    os.utime(boot / name, (0, 0))
    (boot / "hilo.toml").write_text(template())
    advice = f"{name} is not read. Move its settings to hilo.toml, and delete it."
    assert overlooked_warnings(boot) == overlooked_warnings(None) == [("Settings", advice)]
    check = computer.settings(boot)
    assert (check.state, check.fix) == ("fault", advice)


def test_a_near_name_is_named_when_there_is_no_hilo_toml(boot):
    (boot / "hilo.txt").write_text('build = "bar"')
    assert "hilo.txt is not read" in loading.overlooked_files(boot)[0]


def test_the_cards_other_files_and_harmless_copies_are_not_named(boot):
    (boot / "hilo.toml").write_text(template())
    os.utime(boot / "hilo.toml", (0, 0))
    for name in ("config.txt", "rpi-preseed.toml", "hilo-from-backup.toml", "hilo old.toml"):
        (boot / name).write_text("a = 1")
    for name in ("hilo.toml.txt", "hilo copy.toml"):
        (boot / name).write_text('build = "bar"')
    assert loading.overlooked_files(boot) == []
