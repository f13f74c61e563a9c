import pickle
import subprocess
import sys
from dataclasses import replace

from hilo_device.app.tv import board_painter, open_tv
from hilo_device.hal import hdmi
from hilo_device.hal.clock import VirtualClock
from hilo_device.settings.model import BASIC, TvSettings
from tests.hal.test_hdmi import plug, until
from tests.views.tv.boards import BOARDS

WITHOUT_A_SCREEN = """
import sys
from hilo_device.app.tv import open_tv
from hilo_device.hal import hdmi, speaker
from hilo_device.settings.model import BASIC
from hilo_device.console.board import Board

hdmi.connected_screens = lambda _: []
tv = open_tv(BASIC, None, print)
tv.show(Board("Hello"))
tv.close()
print(*{"pygame", "PIL", "multiprocessing"} & sys.modules.keys())
"""


def test_the_tv_can_be_switched_off():
    assert open_tv(replace(BASIC, tv=TvSettings(enabled=False)), VirtualClock(), print) is None


def test_without_a_screen_nothing_heavy_is_imported_and_no_fault_is_posted():
    run = subprocess.run([sys.executable, "-c", WITHOUT_A_SCREEN], capture_output=True, check=True)
    assert run.stdout.strip() == b""


def test_every_kind_of_board_survives_the_pipe():
    assert pickle.loads(pickle.dumps(BOARDS)) == BOARDS


def test_the_real_painter_draws_in_the_tvs_process(tmp_path, mocker):
    mocker.patch.dict("os.environ", SDL_VIDEODRIVER="dummy")
    events, answers = [], mocker.spy(hdmi._Child, "ask")
    plug(tmp_path, "connected")
    tv = hdmi.Hdmi(board_painter, events.append, tmp_path)
    tv.show(BOARDS["cards-2"])
    until(lambda: events or len(answers.spy_return_list) == 2)
    tv.close()
    assert (events, answers.spy_return_list) == ([], ["dummy 1024x768", ""])
