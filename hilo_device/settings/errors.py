"""A mistake in the settings, and what an owner reads about it on the table."""

from hilo_device.errors import HiloError
from hilo_device.schema import Mistake, clipped
from hilo_device.settings.model import Settings
from hilo_device.words import ENGLISH, deferred, language, say


class SettingsError(HiloError):
    """`cause` is short enough for the OLED. The message adds the file and the line."""

    def __init__(
        self,
        cause: str,
        line: int | None = None,
        file: str = "hilo.toml",
        mistake: Mistake | None = None,
    ) -> None:
        super().__init__(f"{file}, line {line}: {cause}" if line else f"{file}: {cause}")
        self.cause = cause
        self.line = line
        self.mistake = mistake


class NamesLeftOut(SettingsError):
    """Some `players` cannot be used. All else is sound, so a table plays on `settings`."""

    def __init__(
        self, settings: Settings, cause: str, line: int | None, file: str = "hilo.toml"
    ) -> None:
        super().__init__(cause, line, file)
        self.settings = settings


class NoGoodSettingsError(SettingsError):
    """The file has this mistake, and the copy of the last good settings is damaged."""


class UnknownSetting(Mistake):
    """The file names a setting or a section that does not exist."""


def explained(error: SettingsError, english: str) -> str:
    """Causes are not translated, so other languages name the kind of mistake and quote it."""
    return deferred(
        lambda: english if language() == ENGLISH else f"{_kind(error)} {quoted(error.cause)}"
    )


def quoted(english: str) -> str:
    # Translators: {cause} is not translated. Use your language's quotation marks.
    return say('In English: "{cause}".', cause=english)


def _kind(error: SettingsError) -> str:
    if isinstance(error, NamesLeftOut):
        return say("A player's name cannot be used.")
    keys = error.mistake.keys if error.mistake else ()
    names = ", ".join(dict.fromkeys(clipped(".".join(key), 40) for key in keys if key))
    if not names:
        return (
            say("This line is written wrongly.") if error.line else say("The file cannot be used.")
        )
    if isinstance(error.mistake, UnknownSetting):
        return say("There is no setting {setting}.", setting=names)
    if len(keys) > 1:
        return say("These settings do not go together: {settings}.", settings=names)
    return say("The setting {setting} is wrong.", setting=names)
