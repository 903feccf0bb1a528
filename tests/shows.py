"""Shows: recordings of every cell, sprite and voice of the original, and a board's match to one.

A row of `NAME.show.csv.xz` is the end of a frame of `NAME.replay`. It has the cells that changed
since the row before, the sprites by name and colour, and each voice's pitch and volume. An empty
sprites or voice field was not recorded.
"""

import csv
import lzma
import re
from functools import cache

from cabinet import Board, Replay
from tests.recordings import TRACES

NAMES = sorted(path.name.split(".")[0] for path in TRACES.glob("*.show.csv.xz"))
_BLANK = (0x40, 0x00)
_WALL = 0xD0
_MAKERS_ROWS = (28, 31)


def _alike(tile, colour):
    """Cells that look alike are recorded alike."""
    colour &= 0x1F
    if tile in (0x40, 0xFC, 0xFD) or not colour:
        return _BLANK
    if 0xD0 <= tile <= 0xFB:
        tile = _WALL
    elif tile <= 0x09:
        tile += 0x30
    return {0xCE: 0xCF, 0x27: 0x26}.get(tile, tile), 0x10 if colour in (0x1A, 0x1B) else colour


@cache
def _row(tiles, colours):
    return tuple(map(_alike, tiles, colours))


def cells(picture, in_game):
    """A picture's rows of cells, as a show records them. It leaves out the maker's line."""
    tiles, colours = picture.tiles, picture.colours
    rows = [_row(tiles[at : at + 28], colours[at : at + 28]) for at in range(0, 1008, 28)]
    if not in_game and rows[3][0][0] != _WALL:
        for row in _MAKERS_ROWS:
            rows[row] = (_BLANK,) * 28
    return rows


@cache
def _sprite(name, colour):
    """A ghost is recorded without the way it looks, and eyes have no skirt to compare."""
    name = re.sub("^ghost-[a-z]+", "ghost", name)
    return f"{name[:-2] if colour == '19' else name}:{colour}"


@cache
def _recorded_sprites(field):
    return sorted(_sprite(*word.split(":")) for word in field.split() if word != "-")


def differences(name):
    """For each row of a show: the board, and what differs as (what, the show's, the board's)."""
    replay = Replay.load(TRACES / f"{name}.replay")
    board, inputs = Board(replay.settings), iter(replay)
    recorded = [(_BLANK,) * 28] * 36
    with lzma.open(TRACES / f"{name}.show.csv.xz", "rt") as file:
        rows = csv.reader(file)
        next(rows)
        for frame, changes, sprites, *voices in rows:
            while board.frame <= int(frame):
                board.step(next(inputs))
            for change in changes.split():
                col, row, tile, colour = re.split("[/=:]", change)
                line = list(recorded[int(row)])
                line[int(col)] = int(tile, 16), int(colour, 16)
                recorded[int(row)] = tuple(line)
            yield board, _compare(board, recorded, sprites, voices)


def _compare(board, recorded, sprites, voices):
    picture = board.picture()
    found = []
    shown = cells(picture, board.in_game)
    if shown != recorded:
        found += [
            (f"cell {col}/{row}", "{:02X}:{:02X}".format(*want), "{:02X}:{:02X}".format(*got))
            for row in range(36)
            if shown[row] != recorded[row]
            for col, (want, got) in enumerate(zip(recorded[row], shown[row], strict=True))
            if want != got
        ]
    names = sorted(_sprite(sprite.name, f"{sprite.colour:02X}") for sprite in picture.sprites)
    if sprites and names != _recorded_sprites(sprites):
        found.append(("sprites", _recorded_sprites(sprites), names))
    for number, (want, voice) in enumerate(zip(voices, board.voices, strict=True), 1):
        got = f"{voice.hertz}:{voice.volume}" if voice and voice.volume else "-"
        if want and want != got:
            found.append((f"voice {number}", want, got))
    return found
