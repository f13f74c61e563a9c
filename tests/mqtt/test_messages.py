"""What is published, and what can be learnt from it."""

import json
import re

import pytest
from msgspec.structs import replace

from hilo_device.dates import NIGHT_ENDS_AFTER
from hilo_device.engine.play import recorded_feats
from hilo_device.mqtt.client.leaderboard import MAX_MESSAGE
from hilo_device.mqtt.client.topics import discovery, discovery_topic
from hilo_device.mqtt.messages import TableReport, event_types, events_of, messages_of, night_lasts
from hilo_device.table.commands import BUTTONS, OWNER
from hilo_device.table.ending import EndGame, Rematch
from hilo_device.table.house_records import KEPT, Holder
from hilo_device.table.regulars import MOST_STRUCK, StrikeName
from hilo_device.table.views import Views
from tests.support.core import Core


class Published(Core):
    """`sent` is each message as it changes, and each event."""

    def __init__(self, settings="", seed=0):
        super().__init__(settings, seed)
        self.sent, self.events, self.kept, self._before = [], [], {}, self.view

    def do(self, actor, *commands):
        for command in commands:
            with self.table.transaction() as update:
                result = super().do(actor, command)
            self._publish(update)
        return result

    def _publish(self, update):
        messages = messages_of(TableReport(update.views, {}, None), "Window")
        events = list(events_of(self._before, update.views.public, update.events))
        self.sent += [each for each in messages.items() if each not in self.kept.items()] + events
        self.kept, self._before = messages, update.views.public
        self.events += events


def test_games_with_the_same_hits_publish_the_same_whatever_was_dealt_or_drunk():
    def played(seed, settings):
        core = Published(f"[cards]\n{settings}", seed).start_cards()
        for turn in "mhmmhhmh":
            core.hit() if turn == "h" else core.miss()
        sips = tuple(count.sips for count in core.play.counts.values())
        core.do(BUTTONS, EndGame())
        return sips, json.dumps(core.sent)

    rules = ["", 'unit = "points"', "nightly_cap = 3", "dealer_pays = [1, 1]"]
    sips, sent = zip(*(played(seed, each) for seed in (1, 2) for each in rules), strict=True)
    assert len(set(sips)) > 4
    assert len(set(sent[:4])) == len(set(sent[4:])) == 1
    # The odds against a hit depend on the cards, so only a record's score may differ by deal.
    assert len({re.sub(r'"score": \d+', "", each) for each in sent}) == 1
    assert sent[0].count('"event_type": "hit"') == 4


def test_each_event_comes_once_and_names_nobody():
    core = Published('[dice]\nform = "casino"\nrounds = 2').start_dice(2)
    core.bet(Ann={"hi": 3}).lock().throw(1, 2, 6)
    core.bet(Bo={"hi": 3}).lock().throw(1, 2, 6)
    assert core.kept["state"]["activity"] == "over"
    core.do(BUTTONS, Rematch())
    core.bet(Bo={"in": 3, "straight": 6}).lock().throw(2, 4, 3)
    gain = core.game.last.net("Bo")
    core.do(BUTTONS, EndGame())
    core.start_cards().hit()
    started, over = ({"event_type": f"game_{each}", "game": "dice"} for each in ("started", "over"))
    assert core.events == [
        started,
        over,
        started,
        {"event_type": "big_win", "chips": gain, "spot": "straight"},
        over,
        {"event_type": "record", "feat": "best-win", "score": gain},
        started | {"game": "cards"},
        {"event_type": "hit"},
    ]
    assert {event["event_type"] for event in core.events} == set(event_types())


def test_the_night_is_timed_by_one_clock_however_wrong():
    core = Core().start_dice()
    views, date = Views(core.table.state), core.clock.date()
    assert night_lasts(views, date + 100) == NIGHT_ENDS_AFTER - 100
    assert night_lasts(views, date - 1e8) == NIGHT_ENDS_AFTER
    assert night_lasts(Views(Core().table.state), date) == 0


def test_the_largest_honest_message_is_within_the_limit():
    core = Core()
    core.do(OWNER, *(StrikeName(f"Name {number}") for number in range(MOST_STRUCK)))
    state, name = core.table.state, "🎲" * 40
    records = dict.fromkeys(recorded_feats(), (Holder(name, 999_999_999),) * KEPT)
    views = Views(state._replace(notes=replace(state.notes, records=records)))
    message = messages_of(TableReport(views, {}, None), name)["records"]
    assert len(json.dumps(message, ensure_ascii=False).encode()) < MAX_MESSAGE


# The keys that Home Assistant's manual gives for each platform, of those used here.
COMMON = {"platform", "name", "unique_id", "state_topic", "icon", "entity_category"}
KEYS = {
    "event": {"event_types"},
    "sensor": {"value_template", "device_class", "options", "state_class"},
    "binary_sensor": {"value_template", "device_class", "json_attributes_topic"},
}


@pytest.mark.parametrize("key", discovery("7f3a", "Window")["components"])
def test_discovery_is_as_home_assistant_documents_it(key):
    message = discovery("7f3a", "Window")
    assert re.fullmatch(r"homeassistant/device/[a-zA-Z0-9_-]+/config", discovery_topic("7f3a"))
    assert message["device"]["identifiers"]
    assert message["origin"]["name"]
    component = message["components"][key]
    assert {"platform", "unique_id", "state_topic"} <= set(component)
    assert set(component) <= COMMON | KEYS[component["platform"]]
    assert component["unique_id"] != discovery("7f3b", "Window")["components"][key]["unique_id"]
    if "options" in component:
        assert component["device_class"] == "enum"
        assert "state_class" not in component
    if template := component.get("value_template"):
        published = Published().start_dice().kept[component["state_topic"].split("/")[-1]]
        value = published[re.search(r"value_json\.(\w+)", template)[1]]
        assert value in component.get("options", [value])
