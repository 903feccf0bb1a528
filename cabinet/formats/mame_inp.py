"""MAME's input recordings: a header, then one zlib stream with a record for each frame."""

import os
import struct
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from functools import cache
from io import BufferedReader
from itertools import chain, repeat
from typing import IO, Any, Final, NamedTuple

from cabinet.board import ARCADE_MAZE, ARCADE_RULES, Board, Rules, Settings, Switch
from cabinet.formats.files import MEGABYTE, StrPath, quoted
from cabinet.formats.replay_text import MAX_FRAMES, TOO_LONG, ReplayError

_MARK: Final = b"MAMEINP\0"
_ZIP_MARK: Final = b"PK\3\4"
_VERSION: Final = (3, 0)
"""MAME checks only the major version. WolfMAME writes 3.5, with the same records."""
_HEADER: Final = struct.Struct("<8sq2B2x12s32s")
"""The mark, when it was recorded, the version, the set, and the program that wrote it."""
_RECORD: Final = struct.Struct("<iqI32s")
"""Seconds and attoseconds since power-on, the emulator's speed, and the ports."""
_PORTS: Final = struct.Struct("<8I")
"""For each of DSW1, DSW2, IN0 and IN1: its resting value, and the controls that are pressed."""

_SETS: Final = ("pacman", "pacmanf")
"""Without the speed-up chip, and with it."""
_SELF_TEST: Final = 295
"""The records before the board's frame 0."""
_SECOND: Final = 10**18
_FRAME: Final = 16_499_999_999_932_416
_FULL_SPEED: Final = 1 << 20
_MAX_SIZE: Final = 256 * MEGABYTE
_CHUNK: Final = 1 << 16
_TOO_LARGE: Final = f"the file is larger than the limit of {_MAX_SIZE // MEGABYTE} MB"

_DSW1: Final[dict[str, tuple[int, tuple[Any, ...]]]] = {
    "coinage": (0, ("free", "1/1", "1/2", "2/1")),
    "lives": (2, (1, 2, 3, 5)),
    "bonus": (4, (10000, 15000, 20000, None)),
    "difficulty": (6, ("hard", "normal")),
}
"""Each setting's lowest bit, and its values in order."""
_USUAL_NAMES: Final = 0x80
_STICK: Final = {Switch.UP: 1, Switch.LEFT: 2, Switch.RIGHT: 4, Switch.DOWN: 8}
_IN0: Final = {**_STICK, Switch.COIN: 0x20}
_IN1: Final = {Switch.START1: 0x20, Switch.START2: 0x40}
_COIN_2: Final = 0x40
_SERVICE_CREDIT: Final = 0x80
# In a resting value, a switch that is on clears its bit.
_RACK_TEST: Final = 0x10
_SERVICE_MODE: Final = 0x10
_COCKTAIL: Final = 0x80


class Recording(NamedTuple):
    settings: Settings
    frames: bytearray
    """The switches of each frame."""
    is_whole: bool


class _Dips(NamedTuple):
    """The switches that are set before power-on."""

    dsw1: int
    cocktail: bool


_FACTORY: Final = _Dips(0xC9, cocktail=False)


def has_ending(path: StrPath) -> bool:
    return os.fspath(path).lower().endswith(".inp")


def is_recording(head: bytes, source: StrPath) -> bool:
    """Whether `read` is for a file that begins so. The oldest formats have only their ending."""
    is_marked = head.startswith((_MARK, _ZIP_MARK))
    return is_marked or (has_ending(source) and b"cabinet-replay" not in head)


def read(file: BufferedReader, source: StrPath) -> Recording:
    """As much as is whole of a recording, or of the only one in a zip. Raises `ReplayError`."""
    try:
        with _unzipped(file) if file.peek().startswith(_ZIP_MARK) else nullcontext(file) as stream:
            speed_up = _read_header(stream.read(_HEADER.size))
            dips, frames, second_stick, is_whole = _read_records(stream)
    except ValueError as error:
        raise ReplayError(source, None, str(error)) from None
    chosen = {
        name: values[(dips.dsw1 >> bit) % len(values)] for name, (bit, values) in _DSW1.items()
    }
    settings = Settings(**chosen, rules=Rules(speed_up=speed_up))
    if dips.cocktail and frames != second_stick:
        # Which stick counts depends on whose turn it is, and only playing the game tells that.
        board = Board(settings)
        for frame in range(len(frames)):
            if board.player == 2:
                frames[frame] = second_stick[frame]
            board.step(frames[frame])
    return Recording(settings, frames, is_whole)


@contextmanager
def _unzipped(file: BufferedReader) -> Iterator[IO[bytes]]:
    import zipfile

    if file.seek(0, os.SEEK_END) > _MAX_SIZE:
        raise ValueError(_TOO_LARGE)
    try:
        with zipfile.ZipFile(file) as archive:
            # macOS adds a file of its own for each one that it zips.
            names = [n for n in archive.namelist() if has_ending(n) and "__MACOSX/" not in n]
            if len(names) != 1:
                raise ValueError(f"the zip must hold one MAME recording (.inp), not {len(names)}")
            # Python unpacks the other methods with no limit on memory.
            if archive.getinfo(names[0]).compress_type > zipfile.ZIP_DEFLATED:
                raise NotImplementedError
            with archive.open(names[0]) as stream:
                yield stream
    except RuntimeError:
        raise ValueError("the zip has a password or unusual compression: unzip it first") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError):
        raise ValueError("the zip is damaged or cut short") from None


def _read_header(header: bytes) -> bool:
    """Check the header, and return whether its set has the speed-up chip."""
    if not header.startswith(_MARK[: len(header)]):
        raise ValueError("not a MAME recording, or one in an older format: it has no MAMEINP mark")
    if len(header) < _HEADER.size:
        raise ValueError("the recording is cut short in its header")
    _, _, major, minor, padded_name, _ = _HEADER.unpack(header)
    if major != _VERSION[0]:
        age = "an older" if major < _VERSION[0] else "a newer"
        raise ValueError(f"the recording is in {age} format, version {major}.{minor}, not 3")
    name = padded_name.partition(b"\0")[0].decode("ascii", "replace")
    if name not in _SETS:
        raise ValueError(f"the recording is of the set {quoted(name)}, not pacman or pacmanf")
    return bool(_SETS.index(name))


def _read_records(file: IO[bytes]) -> tuple[_Dips, bytearray, bytearray, bool]:
    """The DIP switches, the frames by the first stick and by the second, and whether it ends."""
    first_stick, second_stick = bytearray(), bytearray()
    decode = cache(_decode)
    power_on: _Dips | None = None
    moved_at: int | None = None
    unpacker = zlib.decompressobj()
    rest = b""
    for piece in _unpacked(file, unpacker):
        data = rest + piece
        whole = len(data) - len(data) % _RECORD.size
        rest = data[whole:]
        for seconds, attoseconds, _, ports in _RECORD.iter_unpack(data[:whole]):
            number = len(first_stick)
            if seconds * _SECOND + attoseconds != number * _FRAME:
                raise ValueError(
                    f"record {number} is out of sync: the recording is damaged, begins from a "
                    "saved state, or is from a MAME with other timing (0.228 to 0.289 open)"
                )
            try:
                dips, first, second = decode(ports, number >= _SELF_TEST)
            except ValueError as error:
                raise ValueError(f"{error} {_when(number)}, and its effect is not known") from None
            power_on = power_on or dips
            # As MAME exits it puts the factory's switches back, and then writes one more record.
            if moved_at is not None or dips not in (power_on, _FACTORY):
                when = _when(number if moved_at is None else moved_at)
                raise ValueError(f"the DIP switches are moved {when}, after power-on")
            if dips != power_on:
                moved_at = number
            first_stick.append(first)
            second_stick.append(second)
        if len(first_stick) > _SELF_TEST + MAX_FRAMES:
            raise ValueError(f"the recording is longer than {TOO_LONG}")
    if power_on is None:
        raise ValueError("the recording is cut short before its first record")
    is_whole = unpacker.eof and not rest
    return power_on, first_stick[_SELF_TEST:], second_stick[_SELF_TEST:], is_whole


def _unpacked(file: IO[bytes], unpacker: "zlib._Decompress") -> Iterator[bytes]:
    try:
        for packed in _without_final_zeros(file):
            while piece := unpacker.decompress(packed, _CHUNK):
                yield piece
                packed = unpacker.unconsumed_tail
            if unpacker.eof:
                return
    except zlib.error:
        raise ValueError("the recording is damaged: it cannot be unpacked") from None
    # A whole stream ends in a checksum, whose own last bytes may be zeros.
    with suppress(zlib.error):
        unpacker.decompress(bytes(4))


def _without_final_zeros(file: IO[bytes]) -> Iterator[bytes]:
    """A crash can leave zeros for the end of a file. Unpacked, they would be made-up records."""
    zeros = 0
    for _ in range(_MAX_SIZE // _CHUNK):
        if not (chunk := file.read(_CHUNK)):
            return
        if data := chunk.rstrip(b"\0"):
            yield from repeat(bytes(_CHUNK), zeros // _CHUNK)
            yield bytes(zeros % _CHUNK) + data
            zeros = 0
        zeros += len(chunk) - len(data)
    raise ValueError(_TOO_LARGE)


def _when(record: int) -> str:
    return "in the self-test" if record < _SELF_TEST else f"at frame {record - _SELF_TEST}"


def _decode(ports: bytes, controls_count: bool) -> tuple[_Dips, int, int]:
    """A record's DIP switches, and its frame by the first stick and by the second."""
    values = _PORTS.unpack(ports)
    if values[2] and not values[6]:  # DSW2 is always 0. An older MAME puts it and DSW1 last.
        values = values[4:] + values[:4]
    dsw1, dsw1_pressed, dsw2, dsw2_pressed, in0, pressed0, in1, pressed1 = values
    if (
        dsw1 >> 8 or dsw1_pressed or dsw2 or dsw2_pressed
        or (in0 | _RACK_TEST, in1 | _COCKTAIL | _SERVICE_MODE) != (0xFF, 0xFF)
        or pressed0 & ~0xEF or pressed1 & ~0x6F
    ):  # fmt: skip
        raise ValueError("an unknown switch is used")
    if not in1 & _SERVICE_MODE:
        raise ValueError("the service mode switch is on")
    if pressed0 & _SERVICE_CREDIT and controls_count:
        raise ValueError("the service credit switch is pressed")
    buttons = _held(pressed1, _IN1)
    if pressed0 & (_IN0[Switch.COIN] | _COIN_2):
        buttons |= Switch.COIN.value
    if not in0 & _RACK_TEST:
        buttons |= Switch.SKIP.value
    dips = _Dips(dsw1, cocktail=not in1 & _COCKTAIL)
    return dips, buttons | _held(pressed0, _STICK), buttons | _held(pressed1, _STICK)


def _held(pressed: int, wiring: dict[Switch, int]) -> int:
    return sum(switch.value for switch, bit in wiring.items() if pressed & bit)


def set_name(settings: Settings) -> str:
    return _SETS[settings.rules.speed_up]


def why_unplayable(settings: Settings) -> str | None:
    """A sentence that says why MAME cannot play a game with these settings, or None."""
    # The seed is only for ghosts that the arcade does not have.
    rules = replace(settings.rules, speed_up=False, seed=ARCADE_RULES.seed).changes()
    if settings.staging is not None:
        return "MAME cannot play a staged game: it starts at power-on"
    if settings.level != 1:
        return f"MAME cannot play a game that starts on level {settings.level}: it starts on 1"
    if settings.maze != ARCADE_MAZE:
        return "MAME cannot play a game in another maze"
    if rules:
        return f"MAME cannot play a game by other rules: {', '.join(rules)}"
    return None


def write(settings: Settings, runs: Iterable[tuple[int, int]]) -> bytes:
    """A recording at an upright cabinet, where two players share the stick as in a replay."""
    if why := why_unplayable(settings):
        raise ValueError(why)
    dsw1 = _USUAL_NAMES
    for name, (bit, values) in _DSW1.items():
        dsw1 |= values.index(getattr(settings, name)) << bit
    each_frame = chain.from_iterable(
        repeat(_encode(dsw1, held), count) for count, held in chain([(_SELF_TEST, 0)], runs)
    )
    packer = zlib.compressobj()
    # A replay has no date, so the same game always gives the same bytes.
    packed = bytearray(_HEADER.pack(_MARK, 0, *_VERSION, set_name(settings).encode(), b"Cabinet"))
    for number, ports in enumerate(each_frame):
        packed += packer.compress(
            _RECORD.pack(*divmod(number * _FRAME, _SECOND), _FULL_SPEED, ports)
        )
    return bytes(packed + packer.flush())


@cache
def _encode(dsw1: int, held: int) -> bytes:
    in0 = 0xFF ^ (_RACK_TEST if held & Switch.SKIP else 0)
    pressed0, pressed1 = (
        sum(bit for switch, bit in wiring.items() if held & switch) for wiring in (_IN0, _IN1)
    )
    return _PORTS.pack(dsw1, 0, 0, 0, in0, pressed0, 0xFF, pressed1)
