"""What replays and traces cost, on the whole game: `python -m tests.bench.replays`."""

import io
import tempfile
from pathlib import Path
from statistics import median
from timeit import repeat

from cabinet import Game, Replay, trace

GAME = Path(__file__).parents[1] / "traces" / "18-whole-game.replay"


def report(label, action, times):
    print(f"{label:32}{1000 * median(repeat(action, number=1, repeat=times)):10.2f} ms")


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
    actors = {"pacman": ((21, 4), "up"), "pinky": ((6, 26), "up")}
    report("stage a game with two actors", lambda: Game.stage(mode="chase", **actors), 99)
    report("trace every 61st frame", lambda: trace.write(replay, io.StringIO(), 61), 1)


if __name__ == "__main__":
    main()
