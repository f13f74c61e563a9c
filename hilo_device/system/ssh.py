"""SSH on the image, for the public keys on the HILO drive."""

import re
from collections.abc import Sequence
from pathlib import Path

from hilo_device import durable
from hilo_device.system.card import Card
from hilo_device.system.programs import attempt, run
from hilo_device.textfile import TextError, read_text

MAX_SIZE = 2**16
MAX_KEYS = 50  # in a file
KEY_FILES = ("*.pub", "*.pub.txt", "*.pub.rtf")
RECORDS = Path("/data")
SSHD_FILES = Path("/run/hilo-ssh")  # named in sshd_config.d/hilo.conf

_OPENSSH = re.compile(r"^[^\S\n]*((?:ssh|ecdsa|sk)-\S+)\s+(AAAA\S+)", re.MULTILINE)
_PUTTY = re.compile(r"---- BEGIN (?s:.{0,4000}?)---- END SSH2 PUBLIC KEY ----")
_PRIVATE = re.compile("PRIVATE KEY|PuTTY-User-Key-File")


def read_keys(file: Path) -> list[str]:
    """Its keys, as lines of authorized_keys. Raises `TextError` if there is none."""
    return _keys_in(read_text(file, MAX_SIZE), file.name)


def _keys_in(text: str, source: str) -> list[str]:
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    if _PRIVATE.search(text):
        raise TextError(source, "a private key; delete it, and copy the public one")
    found = [" ".join(key) for key in _OPENSSH.findall(text)]
    for block in _PUTTY.findall(text)[:MAX_KEYS]:
        lines = "".join(f"{line.strip()}\n" for line in block.splitlines() if line.strip())
        found.append(attempt("ssh-keygen", "-i", "-f", "/dev/stdin", given=lines) or "")
    if not found:
        raise TextError(source, "no public key, which is a line such as: ssh-ed25519 AAAA...")
    if len(found) > MAX_KEYS:
        raise TextError(source, f"more than {MAX_KEYS} keys")
    keys = [key for key in found if attempt("ssh-keygen", "-l", "-f", "-", given=f"{key}\n")]
    if not keys:
        raise TextError(source, "the key is cut short, broken over lines, or of too old a kind")
    return keys


def keys_on(card: Card, from_imager: Sequence[str] = ()) -> tuple[list[str], list[str]]:
    """The keys, and a line for each file that gave none."""
    keys, refusals = [], []
    for file in (file for pattern in KEY_FILES for file in card.files(pattern)):
        try:
            keys += read_keys(file)
        except TextError as error:
            refusals.append(f"{file.name} was not used: {error.cause}.")
    if from_imager:
        try:
            keys += _keys_in("\n".join(from_imager), "Imager")
        except TextError as error:
            refusals.append(f"Imager's SSH key was not used: {error.cause}.")
    return keys, refusals


def start(keys: list[str]) -> str:
    """Start SSH for these public keys, and return the fingerprint of the table's host key."""
    SSHD_FILES.mkdir(durable.PRIVATE_FOLDER, exist_ok=True)
    (SSHD_FILES / "authorized_keys").write_text("".join(f"{key}\n" for key in keys))
    # Each Pi makes its own host key. It is kept on the data partition if that is mounted, and
    # otherwise lasts until the next start.
    key = (RECORDS if RECORDS.is_mount() else SSHD_FILES) / "ssh_host_ed25519_key"
    if not attempt("ssh-keygen", "-y", "-f", key):
        key.unlink(missing_ok=True)
        run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", "hilo", "-f", key)
        durable.sync(key)
    durable.write(SSHD_FILES / "host_key", key.read_bytes())
    run("systemctl", "start", "ssh.service")
    return run("ssh-keygen", "-l", "-f", SSHD_FILES / "host_key").split()[1]
