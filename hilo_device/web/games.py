"""The two games. No other shared file here names both."""

from hilo_device.games.cards.phone import CardPage
from hilo_device.games.dice.phone import DicePage
from hilo_device.table.state import GameKind
from hilo_device.web.game_page import GamePage

PAGES: dict[GameKind, GamePage] = {page.kind: page for page in (CardPage(), DicePage())}
