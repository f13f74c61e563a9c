"""Run `hilo` in this process, as a person would from a shell."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

from hilo_device.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


def hilo(*words, stdin=""):
    out, err = io.TextIOWrapper(io.BytesIO(), "utf-8", newline=""), io.StringIO()
    piped = io.TextIOWrapper(io.BytesIO(stdin.encode()))
    with redirect_stdout(out), redirect_stderr(err), patch("sys.stdin", piped):
        try:
            status = main([str(word) for word in words])
        except SystemExit as refusal:
            status = refusal.code
    out.flush()
    return Ran(status, out.buffer.getvalue().decode(), err.getvalue())
