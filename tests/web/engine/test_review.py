"""From GAME OVER to a successful retry, on a phone, by what the screen says."""

import os
from pathlib import Path

DELTAS = {"LEFT": (-40, 0), "RIGHT": (40, 0), "UP": (0, -40), "DOWN": (0, 40)}
TRIAL = "ui.stack.top.trial"


def keep_picture(phone, name):
    if folder := os.environ.get("CABINET_SCREENSHOTS"):
        phone.frames()
        phone.page.screenshot(path=Path(folder, f"review-{name}.png"))


def test_a_player_goes_from_game_over_to_a_successful_retry(phone):
    phone.restart("?lives=1")
    phone.start_game()
    phone.skip_until("board().phase is Phase.GAME_OVER")
    phone.settle()
    keep_picture(phone, "game-over")
    games = phone.value("[game.score for game in ui.library.games()]")
    phone.press("Review")
    phone.skip_until("getattr(ui.stack.top, 'card', None)")
    phone.settle()
    keep_picture(phone, "card")

    phone.press("Try it")
    keep_picture(phone, "ready")
    phone.python("mistake = ui.stack.top.card.death.mistake")
    phone.skip_until(f"{TRIAL}.board.frame >= mistake.frame")
    turns = phone.value("[(turn.tile, turn.direction.name) for turn in mistake.turns]")
    for place, ((col, row), way) in enumerate(turns):
        if place:
            tile = f"{TRIAL}.board.pacman_tile"
            phone.skip_until(f"abs({tile}[0] - {col}) + abs({tile}[1] - {row}) <= 1")
        across, down = DELTAS[way]
        phone.stroke((200, 250), (200 + across, 250 + down))
        phone.until(f"{TRIAL}.stick.direction is Direction.{way}")
    phone.skip_until(f"{TRIAL}.stage.name != 'RUNNING'")
    keep_picture(phone, "verdict")
    assert phone.value(f"{TRIAL}.stage.name") == "GOT_AWAY"
    assert phone.value("[game.score for game in ui.library.games()]") == games
