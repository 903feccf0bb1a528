"""What the X-ray says against a whole game, and a clip's cost: `python -m tests.bench.xray`.

With `--cards` it checks every card of the best game, which takes some minutes.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

from cabinet import Board
from cabinet.pilot import best_game
from tests.cards import CardChecker


def check_cards():
    replay = best_game()
    checker = CardChecker(Board(replay.settings))
    for switches in replay:
        checker.step(switches)
    print(f"{len(replay):,} frames; a card is one ghost's on one frame")
    for cause, count in checker.agreed.most_common():
        print(f"{count:12,} agreed: {cause.name}")
    print(f"{checker.agreed.total():12,} agreed in all")
    for event, count in checker.overtaken.most_common():
        print(f"{count:12,} changed by the event that they named: {event.name}")
    print(f"{checker.cut_short:12,} cut short by the end of a life or a level")
    print(f"{checker.conditional:12,} of all these had a condition")
    print(f"{len(checker.wrong):12,} wrong", *checker.wrong[:20], sep="\n")
    return bool(checker.wrong)


def time_shots():
    with tempfile.TemporaryDirectory() as folder:
        for name, flags in (("plain", []), ("xray", ["--xray"])):
            clip = ["best", "--frames", "5000:6199", "-o", str(Path(folder, f"{name}.gif")), *flags]
            began = perf_counter()
            subprocess.run([sys.executable, "-m", "cabinet", "shot", *clip], check=True)
            print(f"a 20-second clip, {name:20}{perf_counter() - began:6.2f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cards", action="store_true")
    if parser.parse_args().cards:
        return check_cards()
    time_shots()
    return 0


if __name__ == "__main__":
    sys.exit(main())
