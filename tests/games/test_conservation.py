"""Whatever is played, undone or corrected, no card or chip is made or lost."""

from collections import Counter

import pytest
from hypothesis import given

from hilo_device.games.cards.moves import Conceded, Recounted, Revealed
from hilo_device.games.dice.spots import SPOTS
from tests.support.logs import random_log, seeds

pytestmark = pytest.mark.soak


@given(seeds)
def test_cards_are_conserved(seed):
    log = random_log("cards", seed)
    for _, play in log:
        game = play.game
        assert all(0 <= count <= game.rules.per_rank for count in game.left)
        assert game.dealer != game.guesser
        assert {game.dealer, game.guesser} <= set(game.players) <= set(game.drinks)
        assert game.misses < game.rules.misses_to_pass
        assert game.over or game.possible

    last = log[-1][1]
    out, owed = Counter(), Counter()
    for play in last.history():
        match play.move:
            case Revealed(card):
                out[card] += 1
                owed[play.game.last.loser] += play.game.last.owed
            case Recounted(found, missing):
                out.update({found: -1, missing: 1})
            case Conceded(mercy=False):
                shown = Counter(dict(enumerate(play.before.game.left, 1)))
                out.update(shown)
                owed[play.game.dealer] += sum(shown.elements())
    in_all = [out[rank] + count for rank, count in enumerate(last.game.left, 1)]
    assert in_all == [last.game.rules.per_rank] * 13
    assert Counter(last.game.drinks) == owed


@given(seeds)
def test_chips_are_conserved(seed):
    for _, play in random_log("dice", seed):
        game = play.game
        on_mat = sum(stake for stakes in game.bets.values() for stake in stakes.values())
        assert sum(game.chips.values()) + on_mat + game.bank == sum(game.given.values())
        assert all(type(purse) is int and purse >= 0 for purse in game.chips.values())
        for player, stakes in game.bets.items():
            assert player in game.players
            assert any(SPOTS[spot].main for spot in stakes)
        for player, stakes in game.riding.items():
            assert all(0 < stake <= game.stake(player, spot) for spot, stake in stakes.items())
