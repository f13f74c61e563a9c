import re

import pytest

from hilo_device.web.server import files


def test_a_script_is_sent_without_comments_and_keeps_its_line_numbers(tmp_path):
    source = '/** Why.\n * More. */\nif (a) {\n  // How.\n  b("// c"); // d\n  /* e */ f();\n}\n'
    (script := tmp_path / "game.js").write_text(source)
    assert files._as_sent(script) == b'\n\nif (a) {\n\nb("// c"); // d\n/* e */ f();\n}\n'


@pytest.mark.parametrize("name", [name for name in files.page_files() if name.endswith(".js")])
def test_no_text_spans_lines_and_so_would_lose_its_indents(name):
    script, found = files.page_files()[name].decode(), True
    while found:
        script, found = re.subn(r"\$\{[^{}]*\}", "", script)
    assert [line for line in script.splitlines() if line.count("`") % 2] == []
