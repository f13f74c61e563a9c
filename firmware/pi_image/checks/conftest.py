"""Prints, at the end of a run, the figures that checks have recorded and what each file cost."""

import os
from collections import Counter
from pathlib import Path


def pytest_configure():
    os.environ["PATH"] += ":/usr/sbin:/sbin"  # the tools for file systems are there


def pytest_terminal_summary(terminalreporter):
    terminalreporter.section("figures")
    seconds = Counter()
    for outcome in ("passed", "failed", "error", ""):  # the last is a set-up that went well
        for report in terminalreporter.getreports(outcome):
            seconds[Path(report.fspath).stem] += getattr(report, "duration", 0)
            if report.when == "call":
                for what, figure in report.user_properties:
                    terminalreporter.line(f"{what}: {figure}")
    for file, taken in seconds.most_common():
        terminalreporter.line(f"{file}: {taken / 60:.1f} minutes")
