"""The `hilo` command. No ordinary failure ends in a traceback.

This module imports next to nothing, so that Ctrl-C is handled from the first moment.
"""

import os
import sys

TYPE_CHECKING = False  # as in `typing`, which is slow to import
if TYPE_CHECKING:
    from collections.abc import Sequence

FAILED, INTERRUPTED = 2, 130


def main(argv: "Sequence[str] | None" = None) -> int:
    try:
        return _run(list(sys.argv[1:] if argv is None else argv))
    except KeyboardInterrupt:
        return INTERRUPTED
    except RuntimeError as error:
        # Python 3.11 turns a Ctrl-C into a RuntimeError if it comes while a class is being made.
        if isinstance(error.__cause__, KeyboardInterrupt):
            return INTERRUPTED
        raise


def _run(words: list[str]) -> int:
    from hilo_device.cli.collector import kept_for_good

    with kept_for_good():
        from hilo_device.cli import commands, output
        from hilo_device.errors import HiloError

    output.prepare()
    try:
        try:
            return commands.run(words)
        finally:
            sys.stdout.flush()
    except HiloError as error:
        output.complain(str(error))
    except BrokenPipeError:
        return 0  # `hilo export | head` is no error
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        if isinstance(error.filename, str | bytes | os.PathLike):
            cause = f"{os.fsdecode(error.filename)[:300]}: {cause}"
        elif error.errno in output.CAUSES:
            cause = output.CAUSES[error.errno]
        output.complain(cause)
    except MemoryError:
        output.complain("out of memory")
    finally:
        output.drop_unwritten()
    return FAILED
