"""Finding hilo.toml and reading it, with the last good copy for a table to fall back on."""

import os
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from hilo_device.settings import last_good
from hilo_device.settings.errors import NamesLeftOut, NoGoodSettingsError, SettingsError
from hilo_device.settings.model import OwnerSettings, Settings
from hilo_device.textfile import EncodingGuess, TextError, read_text, read_text_and_guess
from hilo_device.words import phrase

NAME = "hilo.toml"
MAX_SIZE = 64 * 2**10
TABLE_PLACES = (Path("/boot/firmware"), Path("/boot"), Path("/etc/hilo"))

_NEAR_NAME = re.compile(
    r"(hi[-_ ]?lo.{0,20}\.(to?ml|txt|text|rtf|docx?|odt|conf|cfg|ini|ya?ml)|hilo)"
    r"|(settings|config)\.toml(\.txt)?"
)
_KEPT_ON_PURPOSE = "backup|bak|old|orig"
_A_SETTING = r"^[^#\n]*[=:]"


def find_settings(path: Path | None = None) -> Path | None:
    """The file to read: `path` or a near spelling of it, or else the first in the usual places."""
    if path is None:
        config = os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")  # noqa: PTH111
        places = (Path(), Path(config, "hilo"), *TABLE_PLACES)
        return next((found[0] for place in places if (found := spellings(place / NAME))), None)
    with suppress(OSError):  # the error is reported when the path is read
        if path.is_dir():
            return next(iter(spellings(path / NAME)), path / NAME)
        if str(path) != "-" and not path.exists():
            return next(iter(spellings(path)), path)
    return path


def spellings(path: Path) -> list[Path]:
    """Files of this name in any letter case, or with the .txt that Notepad adds; newest first."""
    names = (path.name.lower(), f"{path.name.lower()}.txt")
    try:
        files = [f for f in path.parent.iterdir() if f.name.lower() in names and f.is_file()]
        return sorted(files, key=lambda file: (file.stat().st_mtime, file.name), reverse=True)
    except OSError:
        return []


def overlooked_files(path: Path | None = None) -> list[str]:
    """Advice on each file beside hilo.toml that seems meant as the settings, but is not read.

    There is none if `path` names one file.
    """
    used = find_settings(path)
    if used is None or used == path:
        return []
    try:
        near = [
            file
            for file in sorted(used.parent.iterdir())
            if _NEAR_NAME.fullmatch(name := file.name.lower())
            and not re.search(_KEPT_ON_PURPOSE, name)
        ]
        return [
            phrase(
                "{file} is not read. Move its settings to {used}, and delete it.",
                file=file.name,
                used=used.name,
            )
            for file in near
            if file != used and file.is_file() and _adds_to(used, file)
        ]
    except OSError:
        return []


def overlooked_warnings(path: Path | None) -> list[tuple[str, str]]:
    """The same advice with a title, for the table's screen."""
    return [(phrase("Settings"), advice) for advice in overlooked_files(path)]


def _adds_to(used: Path, file: Path) -> bool:
    """False for an untouched template, a plain copy, and a program that is called hilo."""
    try:
        text = read_text(file, MAX_SIZE)
    except TextError:
        return bool(file.suffix)  # a word processor's file
    if text.startswith("#!") or not re.search(_A_SETTING, text, re.MULTILINE):
        return False
    import filecmp

    return not (used.is_file() and filecmp.cmp(used, file, shallow=False))


def load_settings(path: Path | None = None) -> Settings:
    """The settings in a file. With None and no file in the usual places, the defaults."""
    return _load(find_settings(path))[0]


def settings_for_table(
    path: Path | None, data: Path | None, keep_copy: bool = True
) -> tuple[Settings, SettingsError | EncodingGuess | None]:
    """Settings to play on, whatever the file holds, and what the owner should be told of it."""
    file = find_settings(path)
    try:
        settings, text, guess = _load(file)
        if file and not text and _last_good(data) != settings:
            # An SD card pulled out during a save leaves an empty file: do not take that for
            # a wish to go back to the defaults.
            raise SettingsError("the file is empty", None, str(file))
    except NamesLeftOut as error:
        return error.settings, error
    except SettingsError as error:
        if (kept := _last_good(data)) is None:
            return Settings(), NoGoodSettingsError(
                error.cause, error.line, str(file), error.mistake
            )
        return kept, error
    if data is not None and keep_copy:
        last_good.save(data, text.encode())
    return settings, guess


def _load(file: Path | None) -> tuple[Settings, str, EncodingGuess | None]:
    if file is None:
        return Settings(), "", None
    from hilo_device.settings.parsing import parse_settings  # slow, and unused with no file

    try:
        text, guess = read_text_and_guess(file, MAX_SIZE)
        return parse_settings(text), text, guess
    except TextError as error:
        raise SettingsError(error.cause, None, str(file)) from None
    except NamesLeftOut as error:
        raise NamesLeftOut(error.settings, error.cause, error.line, str(file)) from None
    except SettingsError as error:
        raise SettingsError(error.cause, error.line, str(file), error.mistake) from None


def _last_good(data: Path | None) -> Settings | None:
    settings = last_good.load(data)
    # An old copy must not reset a PIN that has been set since.
    return settings and replace(settings, owner=OwnerSettings(reset_pin=False))
