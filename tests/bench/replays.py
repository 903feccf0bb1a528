"""What replays and traces cost, on the whole game: `python -m tests.bench.replays`."""

import io
import lzma
import tempfile
from functools import partial
from pathlib import Path
from statistics import median
from timeit import repeat

from cabinet import Game, Replay, ReplayError, trace

GAME = Path(__file__).parents[1] / "traces" / "18-whole-game.replay"


def report(label, action, times):
    print(f"{label:32}{1000 * median(repeat(action, number=1, repeat=times)):10.2f} ms")


def refuse(content):
    try:
        Replay.from_bytes(content)
    except ReplayError:
        return
    raise AssertionError("it was not refused")


def main():
    replay = Replay.load(GAME)
    print(f"{len(replay):,} frames in {len(replay.runs):,} runs; medians")
    report("load", lambda: Replay.load(GAME), 9)
    with tempfile.TemporaryDirectory() as folder:
        recording = replay.copy()

        def record_a_second():
            for switches in replay.frames(1000, 1060):
                recording.append(switches)
            recording.save(Path(folder, "game.replay"))

        report("record a second more, and save", record_a_second, 99)
    recording = replay.to_mame()
    report("write for MAME", replay.to_mame, 1)
    report("read MAME's recording", lambda: Replay.from_bytes(recording), 1)
    for line in (b"\n", b"stage\n"):
        megabyte = lzma.compress(line * (2**20 // len(line)))
        packed = lzma.compress(b"cabinet-replay 3\n") + 257 * megabyte
        report(f"refuse 257 MB of {line!r}", partial(refuse, packed), 3)
    actors = {"pacman": ((21, 4), "up"), "pinky": ((6, 26), "up")}
    report("stage a game with two actors", lambda: Game.stage(mode="chase", **actors), 99)
    report("trace every 61st frame", lambda: trace.write(replay, io.StringIO(), 61), 1)


if __name__ == "__main__":
    main()
