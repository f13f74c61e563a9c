"""Random logs of legal moves, with every kind of move in them."""

from random import Random

from hypothesis import strategies as st

from hilo_device.engine.moves import Closed, Joined, Left, Restored, Seated, Undone
from hilo_device.engine.play import open_play
from hilo_device.games import HOUSE_RULES, CardGame, CardRules, DiceRules, IllegalMove, Roll
from hilo_device.games.cards.moves import (
    Answered,
    AnsweredAloud,
    Called,
    CardsOpened,
    Conceded,
    Dealt,
    Guessed,
    PassedOver,
    Recounted,
    Revealed,
    SipLimit,
)
from hilo_device.games.dice.moves import (
    Corrected,
    DiceOpened,
    Done,
    Locked,
    Read,
    Refilled,
    RodeAgain,
    Rolled,
    Staked,
    ThrowBegan,
)
from hilo_device.games.dice.spots import parse_payout
from hilo_device.games.streak.moves import RunBegun, RunPassed, StreakOpened, Turned

NAMES = ["Ann", "Bo", "Zoë", "=1+1", "李明", "007"]

seeds = st.integers(0, 2**32)


def dated(*moves, step=10):
    """As they are stored: from 14 March 2026 at 21:00, some seconds apart."""
    return [(1_773_522_000 + step * number, move) for number, move in enumerate(moves)]


def random_log(kind, seed, tries=300):
    """Each move that the rules took, with the play that it led to."""
    random = Random(seed)
    opening, propose = {
        "cards": (_cards, _card_move),
        "dice": (_dice, _dice_move),
        "streak": (_streak, _streak_move),
    }[kind]
    play = open_play(opening(random))
    log = [(play.move, play)]
    for number in range(random.choice([tries // 10, tries, tries])):
        closing = number > tries * 0.9 and random.random() < 0.03
        move = (
            Closed()
            if closing
            else _any_move(random) or _side_move(random, play) or propose(random, play)
        )
        try:
            play = play.apply(move)
        except IllegalMove:
            continue
        log.append((move, play))
    return log


def _side_move(random, play):
    """Now and then, a move that changes no count."""
    if random.random() > 0.08:
        return None
    player = random.choice(NAMES)
    shared = [Seated(player, player, 0, "named"), Restored()]
    if isinstance(play.game, CardGame):
        return random.choice([*shared, AnsweredAloud(), Called(player, 7), SipLimit(player, 9, 0)])
    return random.choice([*shared, Done((player,)), ThrowBegan(), Read(Roll((1, 2), 3))])


def _cards(random):
    players = tuple(random.sample(NAMES, random.randint(2, 5)))
    own = CardRules(False, random.randint(1, 4), "left", random.choice([None, (3, 0)]))
    rules = random.choice([*HOUSE_RULES.values(), own, own])
    deck = random.choice(["virtual", "real"])
    return CardsOpened(players, random.choice(players), rules, deck, players[:1])


def _dice(random):
    form = random.choice(["steward", "casino", "casino"])
    rules = DiceRules(
        form,
        random.choice(["return", "ride", "ride"]) if form == "casino" else "return",
        random.choice(["printed", "balanced"]),
        random.choice([{}, {"lo": parse_payout("1:7")}]),
        random.choice([1, 3]),
        random.choice([None, 8]),
    )
    players = random.sample(NAMES, random.randint(0, 3))
    return DiceOpened({player: random.randint(0, 15) for player in players}, rules)


def _streak(random):
    return StreakOpened(tuple(random.sample(NAMES, random.randint(1, 5))))


def _any_move(random):
    name, after = random.choice(NAMES), random.choice([None, *NAMES])
    joined = Joined(name, after, random.randint(0, 15), bot=random.random() < 0.5)
    moves = [joined, Left(name), Undone(random.randint(1, 5)), None]
    return random.choices(moves, [4, 2, 5, 89])[0]


def _card_move(random, play):
    game: CardGame = play.game
    if game.over or (game.stuck and random.random() < 0.2):
        return Conceded(mercy=random.random() < 0.5)
    if play.opened.deck == "real" and random.random() < 0.05:
        return Recounted(random.randint(1, 13), random.randint(1, 13))
    if random.random() < 0.03:
        return PassedOver(random.choice([game.dealer, game.guesser]))
    rank = random.choice(game.possible)
    if play.opened.deck == "virtual" and not play.hidden:
        return Dealt(rank)
    if game.awaits_guess:
        return Guessed(rank)
    card = play.hidden or rank
    if game.told or card == game.guesses[0]:
        return Revealed(card)
    return Answered("higher" if card > game.guesses[0] else "lower")


def _dice_move(random, play):
    game = play.game
    roll = Roll((random.randint(1, 6), random.randint(1, 6)), random.randint(1, 6))
    if game.locked:
        return Rolled(roll, random.choice(["table", "firmware", "keyed", "sensed"]))
    if (back := [name for name in game.players if name in game.lifted]) and random.random() < 0.5:
        return RodeAgain(back[0])
    if game.riding and random.random() < 0.1:
        return Left(random.choice(list(game.riding)))
    player = random.choice(game.players or NAMES)
    spot = random.choice(game.rules.spots[: random.choice([3, None])])
    staked = Staked(((player, spot, random.randint(0, 9)),))
    moves = [staked, Locked(random.randrange(999)), Refilled(player, 12), Corrected(roll)]
    return random.choices(moves, [12, 3, 2, 1])[0]


def _streak_move(random, play):
    game = play.game
    player = game.runner or random.choice(game.waiting or NAMES)
    if random.random() < 0.05:
        return RunPassed(player)
    if game.runner:
        return Turned(random.choice(["higher", "lower"]), random.choice(game.unseen))
    return RunBegun(player, random.choice(game.deck))
