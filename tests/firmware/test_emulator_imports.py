"""The emulator's programs take minutes to reach an import, so a moved name is caught here."""

import ast
import pkgutil
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]
PROGRAMS = [*PROJECT.glob("firmware/pi_image/checks/**/*.py"), *PROJECT.glob("benchmarks/arm/*.py")]
OUR_PACKAGES = ("hilo_device", "firmware", "benchmarks", "tests")


@pytest.mark.parametrize("program", sorted(PROGRAMS), ids=lambda program: program.name)
def test_all_that_it_imports_from_this_project_is_there(program):
    for node in ast.walk(ast.parse(program.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith(OUR_PACKAGES):
            for alias in node.names:
                pkgutil.resolve_name(f"{node.module}.{alias.name}")
