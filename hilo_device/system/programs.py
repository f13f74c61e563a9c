"""Running the system's own programs."""

import subprocess


def run(*command: object, given: str = "") -> str:
    """Run a program and return its output. A failure raises `OSError`, with its error text."""
    done = subprocess.run(
        list(map(str, command)), input=given, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        raise OSError(f"{command[0]}: {done.stderr.strip()}")
    return done.stdout.strip()


def attempt(*command: object, given: str = "") -> str | None:
    """Run a program and return its output, or None if it failed."""
    try:
        return run(*command, given=given)
    except OSError:
        return None
