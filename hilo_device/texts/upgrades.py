"""What the OLED and the owner's page say of an upgrade."""

from hilo_device.hal.upgrades import UpgradeResult, is_older
from hilo_device.owner.upgrades import Progress, Stage
from hilo_device.words import lazy_text, say

STAGES = {
    Stage.RECEIVING: lazy_text("Receiving the file…"),
    Stage.CHECKING: lazy_text("Checking the file. This takes a minute or two."),
    Stage.INSTALLING: lazy_text("Installing. The table will restart by itself."),
}
REFUSALS = {
    UpgradeResult.NO_STICK: lazy_text("No USB stick was found. Plug it in, and try again."),
    UpgradeResult.WRONG_FORMAT: lazy_text("The stick cannot be read. Format it as FAT or exFAT."),
    UpgradeResult.NO_FILE: lazy_text(
        "No upgrade was found. Copy its file to the drive, outside any folder, and keep its name."
    ),
    UpgradeResult.DAMAGED: lazy_text("The file is damaged or incomplete. Download it again."),
    UpgradeResult.NOT_AN_UPGRADE: lazy_text(
        "This file holds no upgrade. Download the release's upgrade.zip."
    ),
    UpgradeResult.TOO_OLD: lazy_text("That version is too old to read this table's games."),
    UpgradeResult.TOO_NEW: lazy_text(
        "That version needs a freshly flashed SD card. Make a backup, and restore it there."
    ),
    UpgradeResult.CARD_FULL: lazy_text(
        "The HILO drive is too full. Move your own files off it with a laptop."
    ),
    UpgradeResult.RECORDS_FULL: lazy_text(
        "The stored games leave no room for an upgrade. Copy the records, then wipe the data."
    ),
    UpgradeResult.FAILED: lazy_text(
        "The SD card or the stick gave an error. Restart the table, and try again."
    ),
}


def install_label(version: str) -> str:
    if is_older(version):
        return say("Go back to {version}", version=version)
    return say("Install {version}", version=version)


def progress_text(progress: Progress) -> str:
    """Empty once a file has passed its check."""
    if progress.result is UpgradeResult.DONE:
        return ""
    return say(REFUSALS[progress.result] if progress.result else STAGES[progress.stage])
