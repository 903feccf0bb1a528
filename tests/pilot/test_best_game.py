"""The shipped game. The expected figures are the arcade's known ceiling, not our own output."""

from cabinet import Board, Phase, Settings, Switch
from cabinet.pilot import best_game

STICK = Switch.LEFT | Switch.RIGHT | Switch.UP | Switch.DOWN


def test_the_best_game_is_perfect_and_played_with_the_stick_alone():
    replay = best_game()
    board = Board(replay.settings)
    total = score = 0
    on_arrival = {}
    for count, switches in replay.runs:
        assert switches in STICK or not board.in_game
        for _ in range(count):
            board.step(switches)
        total += (board.score - score) % 1_000_000
        score = board.score
        on_arrival.setdefault(board.level, (total // 100 * 100, board.lives))

    assert replay.settings == Settings(lives=5)
    assert list(on_arrival) == list(range(1, 257))
    assert on_arrival[2] == (14_800, 6)
    assert on_arrival[21] == (365_600, 6)
    assert on_arrival[256] == (3_326_600, 6)
    assert (total, board.level, board.phase) == (3_333_360, 256, Phase.GAME_OVER)
