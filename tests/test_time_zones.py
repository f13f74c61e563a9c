"""A zone keeps its summer time by any name, even where the system's files lack the old ones."""

import zoneinfo

import pytest

from hilo_device.dates import local, zone_of
from hilo_device.settings.parsing import parse_settings

JANUARY, JULY = 1_798_804_800, 1_814_443_200  # of 2027


@pytest.fixture(autouse=True)
def no_system_zones():
    zoneinfo.reset_tzpath([])
    zoneinfo.ZoneInfo.clear_cache()
    yield
    zoneinfo.reset_tzpath()
    zoneinfo.ZoneInfo.clear_cache()


@pytest.mark.parametrize(
    ("name", "hours"),
    [
        ("Europe/Kiev", [2, 3]),
        ("Europe/Kyiv", [2, 3]),
        ("Asia/Calcutta", [5.5, 5.5]),
        ("Asia/Katmandu", [5.75, 5.75]),
        ("America/Indianapolis", [-5, -4]),
        ("Atlantic/Faeroe", [0, 1]),
        ("US/Eastern", [-5, -4]),
    ],
)
def test_old_names(name, hours):
    zone = parse_settings(f'[venue]\ntime_zone = "{name}"').venue.time_zone
    offsets = [local(date, zone).utcoffset().total_seconds() / 3600 for date in (JANUARY, JULY)]
    assert (zone, offsets) == (name, hours)


def test_every_name_that_there_is():
    names = zoneinfo.available_timezones() - {"UTC"}
    assert len(names) > 500
    assert {str(zone_of(name)) for name in names} == names


@pytest.mark.parametrize("name", ["", "Europe", "__init__/x", "zone.tab", "a/" * 500 + "a"])
def test_what_is_no_zone(name):
    with pytest.raises(LookupError):
        zone_of(name)
