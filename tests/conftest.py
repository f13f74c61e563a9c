import gc
import hashlib
import os
import tempfile
from functools import cache

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
# The tests already keep every core busy, so these libraries' own threads would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")

SOAK = bool(os.environ.get("HILO_SOAK"))
RAM_DISK = "/dev/shm"

settings.register_profile(
    "hilo",
    max_examples=1000 if SOAK else 30,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("hilo")


def pytest_configure():
    # At the usual threshold, much of the run goes on scanning modules and tests for cycles.
    gc.set_threshold(50_000)
    if "TMPDIR" not in os.environ and has_room_for_tests(RAM_DISK):
        # A table waits for the disk at every move. The tests of power cuts bring their own disks.
        os.environ["TMPDIR"] = tempfile.tempdir = RAM_DISK


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, because the tests of phones and brokers wait in real time."""
    return (os.cpu_count() or 1) + 1


def has_room_for_tests(folder):
    """A container's /dev/shm is often tiny, and may not let the tests run their scripts."""
    if not os.access(folder, os.W_OK):
        return False
    disk = os.statvfs(folder)
    return disk.f_bavail * disk.f_frsize > 3e9 and not disk.f_flag & os.ST_NOEXEC


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark tests by their fixtures, so that the make target that should run one cannot miss it."""
    for item in items:
        fixtures = set(item.fixturenames)
        if "count" in fixtures:
            item.add_marker("soak")
        if fixtures & {"chromium", "webkit", "slow"}:
            item.add_marker("browser")


@pytest.fixture
def count():
    """count(quick, soak) is the first under `make test`, and the second under `make soak`."""
    return lambda quick, soak: soak if SOAK else quick


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """No test sees the settings or records of whoever runs it."""
    home = tmp_path_factory.getbasetemp() / "home"
    for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(home))


@pytest.fixture(autouse=True, scope="session")
def pins_hashed_once(session_mocker):
    """The hash is slow on purpose, and seeded tables ask for the same few again and again."""
    session_mocker.patch("hashlib.pbkdf2_hmac", cache(hashlib.pbkdf2_hmac))


@pytest.fixture
def pseudo_language(mocker):
    """Returns the code of a made-up language, for `speaking` or `Settings.language`."""
    from hilo_device import words
    from tests.support import pseudo

    real, made_up = words.catalogue_of, pseudo.PseudoCatalogue()
    mocker.patch.object(words, "catalogue_of", lambda c: made_up if c == pseudo.CODE else real(c))
    return pseudo.CODE
