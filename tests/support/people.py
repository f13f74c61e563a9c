"""What people do at the table, as the presses they would make."""

from hilo_device.console.scenes.home import ways_to_play
from hilo_device.console.screens import without_symbols
from hilo_device.games.cards.rules import true_answer
from hilo_device.games.dice.bodies import Slip, Wager, mat_of
from hilo_device.games.dice.spots import SPOTS
from hilo_device.hal.events import BUTTONS
from hilo_device.names import name_key

LONGEST_DIAL = 300


def state(table):
    return table.loop.table.state


def game(table):
    return state(table).play.game


def views(table):
    """The public view and each seat's, as last published."""
    return table.loop.outputs.views


def drawn(table):
    """The latest output, with the pictures that were drawn of it."""
    return table.loop.outputs.shown


def screen(table):
    return drawn(table).output.screen


def peek(table):
    """The hidden card, while the dealer is looking at it."""
    return drawn(table).output.peek


def scene(table):
    return table.loop.console.scene


def hidden(table):
    return state(table).play.hidden


def labels(table):
    return [without_symbols(label) for label, _ in getattr(screen(table).body, "rows", ())]


def rows(table):
    return {without_symbols(label): value for label, value in screen(table).body.rows}


def choose(table, *wanted):
    """Go the shorter way to the item with each label in turn, and take it."""
    for label in wanted:
        count = len(labels(table))
        ahead = (labels(table).index(label) - screen(table).body.chosen) % count
        table.press(*min(["higher"] * ahead, ["lower"] * (count - ahead), key=len), "guess")


def dial(table, value):
    """Turn a dial to this value, and take it."""

    def turn(button):
        for _ in range(LONGEST_DIAL):
            if not screen(table).keys[BUTTONS.index(button)] or (button == "higher" and shows_it()):
                return
            table.press(button)
        raise AssertionError(f"{screen(table).title!r} is not a dial with two ends")

    def shows_it():
        return without_symbols(screen(table).body.value) == str(value)

    turn("lower")
    turn("higher")
    assert shows_it(), f"the dial has no {value}"
    table.press("guess")


def menu(table, *wanted):
    table.hold("guess")
    choose(table, *wanted)


def set_up(table, kind, players=3):
    table.press(*["higher"] * ways_to_play().index((kind, False)), "guess")
    if screen(table).title == "Who is playing?":
        table.press("guess")  # the same people
        table.hold("guess")
    dial(table, players)


def start_cards(table, players=3, real=False):
    """The first seat deals."""
    set_up(table, "cards", players)
    first = screen(table).body.note.split(", ")[0]
    choose(table, *["Deck"] * real, "Dealer")
    dial(table, first)
    choose(table, "Start")
    if real:
        table.press("guess", "guess")


def start_dice(table, players=2):
    set_up(table, "dice", players)
    choose(table, "Start")


def pick_rank(table, rank):
    ranks = screen(table).body.ranks
    steps = ranks.index(rank) - ranks.index(screen(table).body.cursor)
    table.press(*["higher" if steps > 0 else "lower"] * abs(steps), "guess")


def answer(table, guess, card):
    if any(screen(table).keys):
        table.press(true_answer(guess, card) or "guess")
    else:
        table.wait(3)  # the table answers


def end_game(table):
    """Back to the first screen."""
    menu(table, "End the game")
    table.press("guess", "guess")


def hit(table):
    card = hidden(table)
    pick_rank(table, card)
    table.press("guess")


def miss(table):
    """Two wrong guesses, up to the reveal."""
    card, ranks = hidden(table), game(table).possible
    below, above = [r for r in ranks if r < card], [r for r in ranks if r > card]
    first, second = below[:2] if len(below) > 1 else above[::-1][:2]
    pick_rank(table, first)
    answer(table, first, card)
    pick_rank(table, second)


def play_turn(table):
    """Take the cursor's guesses, and press on past the result."""
    if "stuck" in table.headline:
        choose(table, "Play on")
    card, guess = hidden(table), screen(table).body.cursor
    table.press("guess")
    answer(table, guess, card)
    table.press(*["guess"] * (1 if guess == card else 2))


def play_until_stuck(table):
    while "stuck" not in table.headline:
        play_turn(table)


def pick_spot(table, spot):
    """From a seat's first screen, or from its slip."""
    while getattr(screen(table).body, "spot", spot) != spot:  # the first round's wheel
        table.press("lower" if (screen(table).body.spot, spot) == ("lo", "hi") else "higher")
    if isinstance(screen(table).body, Wager):
        return table.press("guess")
    if isinstance(screen(table).body, Slip) and SPOTS[spot].main:
        menu(table, "Add a main bet")
    while mat_of(table.board).cursor != spot:
        table.press(BUTTONS[[spot in spots for spots in mat_of(table.board).offered].index(True)])
    return None


def bet(table, spot, stake=None):
    """`stake` is a chip size."""
    pick_spot(table, spot)
    button = "higher" if stake and stake > screen(table).body.stake else "lower"
    while stake not in (None, screen(table).body.stake):
        assert screen(table).keys[BUTTONS.index(button)], f"{stake} is not offered"
        table.press(button)
    table.press("guess")


def spell(table, name):
    for letter in [*name.upper(), "✓", "✓"]:
        while True:
            tiles = [
                tile.word + "".join(tile.lines) * (not tile.word)
                for tile in screen(table).body.tiles
            ]
            at = next(n for n, tile in enumerate(tiles) if letter in tile)
            table.press(BUTTONS[at])
            if tiles[at] == letter:
                break


def pick_regular(table, name):
    """Step to a name that is near the cursor, or else find it."""
    if labels(table).index(name) - screen(table).body.chosen < 6:
        return choose(table, name)
    choose(table, "Find a name")
    while hasattr(screen(table).body, "tiles"):
        lasts = [tile.lines[-1] for tile in screen(table).body.tiles if tile.lines]
        table.press(BUTTONS[sum(name_key(last) < name_key(name) for last in lasts)])
    return None


def bet_and_lock(table, *bets):
    """One (spot, stake) for each seat."""
    for spot, stake in bets:
        bet(table, spot, stake)
        table.press("guess")
    table.press("guess")


def key_in(table, *faces):
    for face in faces:
        body = screen(table).body
        steps = face - body.faces[body.cursor]
        table.press(*["higher" if steps > 0 else "lower"] * abs(steps), "guess")


def enter_pin(table, pin):
    for digit in pin:
        table.press(*["higher"] * int(digit), "guess")


def become_owner(table, pin="1021"):
    """Set a PIN, and stay at the top of the owner's menu."""
    menu(table, "Owner", "Set a PIN")
    enter_pin(table, pin * 2)
    table.press(*["higher"] * (len(labels(table)) - screen(table).body.chosen))


def post(table, *events):
    for event in events:
        table.loop.devices.inbox.put(event)
    table.wait(0.5)


def cues(table):
    """The sounds since last asked. Needs `speaker = true`."""
    return [table.cues.get()[0] for _ in range(table.cues.qsize())]
