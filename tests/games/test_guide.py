"""The game in the developers' guide, built as the guide says."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import hilo_device

GUIDE = Path(__file__).parents[2] / "docs/developers/new-game.md"
PLAY = """
from pathlib import Path
from hilo_device.sim.driver import TableDriver
from hilo_device.views.tv import still

with TableDriver(data=Path("data")) as table:
    while table.board.choices[table.board.chosen][0] != "Race":
        table.press("higher")
    table.press("guess", "guess", "guess", "guess")
    before = table.board.game
    table.off(0)
    table.press("guess")
    assert len(before.rolls) == 1 and table.board.game == before
    assert table.picture().getbbox() and still(table.board, (320, 180)).getbbox()
    for _ in range(63):
        if not table.board.podium:
            table.press("guess")
    assert int(table.board.podium.ranking[0].score) >= 21
    table.wait(2)
    table.press("lower")
    assert table.board.game.rolls == ()
"""


def test_the_guides_game_plays_resumes_and_has_a_rematch(tmp_path):
    package = tmp_path / "hilo_device"
    shutil.copytree(Path(hilo_device.__file__).parent, package)
    section = GUIDE.read_text("utf-8")
    (package / "games/race").mkdir()
    for name, code in re.findall(r"`(\w+\.py)`[^`]*```python\n(.*?)```", section, re.DOTALL):
        (package / "games/race" / name).write_text(code)
    with (package / "registry.py").open("a") as registry:
        registry.write('KINDS += ("race",)\n')
    ran = subprocess.run(
        [sys.executable, "-c", PLAY], cwd=tmp_path, capture_output=True, text=True, timeout=120
    )
    assert (ran.returncode, ran.stderr) == (0, "")
