"""What is written on the screen: the roll call, the start screen, credits and messages."""

from typing import Final

from cabinet.board.hardware import screen
from cabinet.board.hardware.coins import Coins
from cabinet.board.hardware.screen import put, write

_GHOST_PICTURE: Final = 0xB0
_SMALL_PTS: Final = 0x5D
_LOGO: Final = 0x28
_CLOSING_QUOTE: Final = 0x27
_ERASED_READY: Final = 0x90
_GHOST_TITLES: Final = (
    ("-SHADOW", "BLINKY"),
    ("-SPEEDY", "PINKY"),
    ("-BASHFUL", "INKY"),
    ("-POKEY", "CLYDE"),
)

ROLL_CALL_WAITS: Final[tuple[int, ...]] = (10, 10, 5, 5, 10, 5, 5, 10, 5, 5, 10, 5, 10, 10, 10)
"""The ticks after each item of the roll call."""
ENERGIZERS: Final = ((4, 20), (10, 26))
"""The roll call's two: the one that Pac-Man eats in the parade, and the one beside 50 PTS."""


def _consecutive_tiles(
    memory: bytearray, col: int, row: int, first: int, count: int, colour: int
) -> None:
    for place in range(count):
        put(memory, col + place, row, first + place, colour)


def _makers_line(memory: bytearray) -> None:
    _consecutive_tiles(memory, 10, 31, _LOGO, 7, screen.PINK)


def _show_ghost(memory: bytearray, seat: int, part: int) -> None:
    row, colour = 7 + 3 * seat, screen.GHOST_COLOURS[seat]
    character, nickname = _GHOST_TITLES[seat]
    if part == 0:
        for line in range(3):
            _consecutive_tiles(memory, 4, row - 1 + line, _GHOST_PICTURE + 2 * line, 2, colour)
    elif part == 1:
        write(memory, 7, row, character, colour)
    else:
        write(memory, 18, row, '"' + nickname, colour)
        put(memory, 19 + len(nickname), row, _CLOSING_QUOTE, colour)


def show_roll_call_item(memory: bytearray, item: int) -> None:
    if item == 0:
        write(memory, 7, 5, "CHARACTER / NICKNAME", screen.WHITE)
    elif item <= 12:
        _show_ghost(memory, (item - 1) // 3, (item - 1) % 3)
    elif item == 13:
        for row, tile, points in ((24, screen.DOT, "10"), (26, screen.ENERGIZER, "50")):
            put(memory, 10, row, tile, screen.FLASH)
            write(memory, 12, row, points, screen.FLASH)
            _consecutive_tiles(memory, 15, row, _SMALL_PTS, 3, screen.FLASH)
    else:
        put(memory, 4, 20, screen.ENERGIZER, screen.MAZE)
        _makers_line(memory)


def show_start_screen(memory: bytearray, bonus: int | None) -> None:
    write(memory, 6, 16, "PUSH START BUTTON", screen.ORANGE)
    if bonus is not None:
        write(memory, 1, 24, f"BONUS PAC-MAN FOR {bonus}", screen.PEACH)
        _consecutive_tiles(memory, 25, 24, _SMALL_PTS, 3, screen.PEACH)
    _makers_line(memory)


def show_players(memory: bytearray, coins: Coins) -> None:
    two = coins.free or coins.credits > 1
    write(memory, 8, 20, "1 OR 2 PLAYERS" if two else "1 PLAYER ONLY ", screen.CYAN)


def show_credits(memory: bytearray, coins: Coins) -> None:
    write(memory, 2, 35, "FREE PLAY" if coins.free else f"CREDIT {coins.credits:2}", screen.WHITE)


def show_player(memory: bytearray, turn: int) -> None:
    write(memory, 9, 14, "PLAYER TWO" if turn else "PLAYER ONE", screen.CYAN)


def show_ready(memory: bytearray) -> None:
    write(memory, 11, 20, "READY!", screen.YELLOW)


def erase_ready(memory: bytearray) -> None:
    write(memory, 11, 20, "      ", _ERASED_READY)


def show_game_over(memory: bytearray) -> None:
    write(memory, 9, 20, "GAME  OVER", screen.RED)
