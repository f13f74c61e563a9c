import random
from dataclasses import replace

import pygame
import pytest
from PIL import Image

from hilo_device.console.board import Board
from hilo_device.games.cards.bodies import Horseshoe
from hilo_device.games.cards.tv import CENTRE, LARGE, NEXT_CARD, PILES, REVEAL, TO_PILE
from hilo_device.games.dice.bodies import Mat
from hilo_device.games.dice.spots import Roll
from hilo_device.games.dice.tv.tray import PAY, THROW
from hilo_device.views.tv import BoardPainter, compositor, still
from hilo_device.views.tv.art import felt
from hilo_device.views.tv.canvas import Art
from hilo_device.views.tv.game import Frame
from hilo_device.views.tv.painter import animation_between, pieces
from hilo_device.views.tv.props import die, face
from tests.views.tv.boards import BOARDS, FOUR, cards, guessing, result
from tests.views.tv.played import board_named

SIZE = (320, 180)
ASKED = cards(FOUR, 9).guess(7).answer("lower").guess(5)  # a miss now passes the deck
MISSED = ASKED.reveal(4)  # and closes the Fours
LOCKED = BOARDS["dice-locked"]
PAID = result(LOCKED.game.settle(Roll((1, 3), 5)), "Hi wins")


class Screen:
    def __init__(self, board):
        self.painter, self.surface = BoardPainter(SIZE), pygame.Surface(SIZE, depth=32)
        self.now = 0.0
        self.paint(board)

    def paint(self, board, after=0.0):
        self.now += after
        return self.painter.paint(self.surface, board, self.now)

    def play(self, board, step=0.1):
        """Every frame until the board is at rest."""
        self.paint(board)
        frames = [self.pixels]
        while self.painter.moving:
            self.paint(board, step)
            frames.append(self.pixels)
            assert len(frames) * step < 8
        return frames

    @property
    def pixels(self):
        return pygame.image.tobytes(self.surface, "RGB")


def test_nothing_is_done_while_nothing_moves(mocker):
    screen = Screen(BOARDS["cards-8"])
    show = mocker.spy(compositor.Compositor, "show")
    assert not screen.painter.moving
    assert screen.paint(replace(BOARDS["cards-8"]), after=5) == []
    show.assert_not_called()


def test_a_cursor_move_repaints_a_small_part():
    board = BOARDS["cards-2"]
    screen = Screen(board)
    screen.paint(replace(board, body=Horseshoe(8)))
    dirty = screen.paint(replace(board, body=Horseshoe(8)), after=0.05)
    assert 0 < sum(rect.w * rect.h for rect in dirty) < 0.05 * SIZE[0] * SIZE[1]


def test_invalidate_repaints_what_another_program_drew_over():
    screen = Screen(BOARDS["home"])
    before = screen.pixels
    screen.surface.fill("pink")
    screen.painter.invalidate()
    assert screen.paint(BOARDS["home"]) == [pygame.Rect((0, 0), SIZE)]
    assert screen.pixels == before


def test_asleep_is_black_and_free_and_waking_restores_the_board():
    screen = Screen(LOCKED)
    screen.paint(PAID)
    assert screen.paint(replace(PAID, asleep=True), after=0.1)
    assert not any(screen.pixels)
    assert not screen.painter.moving
    assert screen.paint(Board("", asleep=True)) == []
    assert screen.play(PAID) == [still(PAID, SIZE).tobytes()]


@pytest.mark.soak
def test_the_dirty_rectangles_hold_every_change_and_leave_no_trace(count):
    chance, boards = random.Random(1), list(BOARDS.values())
    stories = [[Board("", game=ASKED), result(MISSED), guessing(MISSED)], [LOCKED, PAID]]
    screen = Screen(boards[0])
    copy = screen.surface.copy()
    for _ in range(count(4, 200)):
        for board in [*chance.sample(boards, 3), *chance.choice(stories)]:
            for _ in range(chance.randint(1, 4)):  # most are cut short by the next
                for rect in screen.paint(board, chance.uniform(0, 0.4)):
                    copy.blit(screen.surface, rect, rect)
                assert pygame.image.tobytes(copy, "RGB") == screen.pixels
        assert screen.play(board)[-1] == still(board, SIZE).tobytes()
        copy = screen.surface.copy()


@pytest.mark.parametrize(
    ("before", "after", "action"),
    [
        (Board("", game=ASKED), result(MISSED), REVEAL),
        (result(MISSED), guessing(MISSED), NEXT_CARD),
        (LOCKED, PAID, THROW),
        (replace(LOCKED, body=Mat(reading=(1, 3, 5))), PAID, PAY),
    ],
)
def test_each_step_of_play_is_animated(before, after, action):
    assert animation_between(before, after) == action
    assert len(set(Screen(before).play(after))) >= 7


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (result(MISSED), Board("Undone", game=ASKED)),
        (result(MISSED), replace(result(MISSED), detail="A notice")),
        (BOARDS["home"], result(MISSED)),
        (result(MISSED), PAID),
    ],
)
def test_an_undo_or_a_jump_is_not(before, after):
    assert animation_between(before, after) is None


@pytest.mark.parametrize("name", ["podium-2", "podium-shared", "big-win"])
def test_a_win_is_celebrated_once_and_comes_to_rest(name):
    board = board_named(name)
    screen = Screen(replace(board, podium=None, big_win=False))
    frames = screen.play(board, step=0.25)
    assert len(set(frames)) >= 15
    assert frames[-1] == still(board, SIZE).tobytes()
    screen.paint(replace(board, detail="A notice"))
    assert not screen.painter.moving


def test_a_game_stopped_early_is_not_celebrated():
    assert len(Screen(BOARDS["cards-2"]).play(board_named("podium-stopped"))) == 1


def test_a_celebration_stops_when_the_table_moves_on():
    screen = Screen(BOARDS["home"])
    screen.paint(board_named("podium-2"))
    screen.paint(board_named("podium-2"), after=2)
    assert screen.play(BOARDS["home"]) == [still(BOARDS["home"], SIZE).tobytes()]


def test_the_deck_travels_to_the_new_dealer():
    before = guessing(cards(FOUR, 0))
    assert (
        len(set(Screen(before).play(replace(before, game=replace(before.game, dealer="Dee"))))) > 5
    )


def large_faces(frame):
    faces = [piece for piece in pieces(frame) if piece.art.draw is face(1, 0, 1).draw]
    return [piece for piece in faces if piece.art.args[2] == LARGE]


def test_the_card_turns_over_and_then_joins_its_pile():
    assert not large_faces(Frame(result(MISSED), REVEAL, 0.1))
    [shown] = large_faces(Frame(result(MISSED)))
    assert (shown.art.args[0], shown.x, shown.y) == (4, *CENTRE)
    [landing] = large_faces(Frame(guessing(MISSED), NEXT_CARD, TO_PILE - 0.001))
    assert (landing.x, landing.y) == pytest.approx(PILES[4], abs=1)
    assert not large_faces(Frame(guessing(MISSED)))


def test_the_result_waits_for_the_dice_and_they_land_on_the_roll():
    landed = list(pieces(Frame(PAID, THROW, THROW.seconds - 0.001), LOCKED))
    words = {piece.art.args[0] for piece in landed if piece.art.args}
    assert LOCKED.headline in words
    assert not {PAID.headline, "WINS"} & words
    dice = [p.art.args for p in landed if p.art.draw is die(1, False, 1).draw]
    assert [args[:2] for args in dice if args[2] > 100] == [(1, False), (3, False), (5, True)]


def test_a_full_cache_does_not_change_the_picture(mocker):
    mocker.patch.object(compositor, "CACHE_SCREENS", 20_000 / (4 * SIZE[0] * SIZE[1]))
    screen = Screen(BOARDS["title"])
    for number in range(30):
        board = replace(BOARDS["title"], headline=f"Round number {number}")
        screen.paint(board)
    assert screen.pixels == still(board, SIZE).tobytes()


@pytest.mark.parametrize(("limit", "draws"), [(20_000, 30), (200_000, 10)])
def test_a_picture_is_drawn_again_only_if_the_cache_dropped_it(mocker, limit, draws):
    mocker.patch.object(compositor, "CACHE_SCREENS", limit / (4 * SIZE[0] * SIZE[1]))
    draw = mocker.Mock(return_value=Image.new("RGBA", (50, 50)))  # 10,000 bytes
    surface, layers = pygame.Surface(SIZE, depth=32), compositor.Compositor(SIZE)
    for number in range(30):
        layers.show(surface, felt(), [compositor.Piece(Art(draw, (number % 10,)), 0, 0)], 0.0)
    assert draw.call_count == draws
