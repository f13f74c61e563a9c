import os

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

SOAK = bool(os.environ.get("HILO_SOAK"))

settings.register_profile(
    "hilo",
    max_examples=1000 if SOAK else 30,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("hilo")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A full count or a slow test that `make soak` did not select would never run."""
    for item in items:
        if {"count", "slow"} & set(item.fixturenames):
            item.add_marker("soak")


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


@pytest.fixture
def pseudo_language(mocker):
    """Returns the code of a made-up language, for `speaking` or `Settings.language`."""
    from hilo_device import words
    from tests.support import pseudo

    real, made_up = words.catalogue_of, pseudo.PseudoCatalogue()
    mocker.patch.object(words, "catalogue_of", lambda c: made_up if c == pseudo.CODE else real(c))
    return pseudo.CODE
