"""From GAME OVER to a successful try, on a phone."""

DELTAS = {"LEFT": (-40, 0), "RIGHT": (40, 0), "UP": (0, -40), "DOWN": (0, 40)}


def test_a_player_goes_from_game_over_to_a_successful_try_and_the_board_keeps_still(phone):
    phone.restart("?lives=1")
    phone.start_game()
    phone.lose()
    phone.press("Review")
    phone.skip_until("top() == 'DeathScreen'")
    phone.python("death = ui.stack.top")
    phone.settle()
    assert "Swipe to start" in phone.page.inner_text("#words")
    place = phone.box("#glass")

    turns = phone.value(
        "[(each.tile, each.direction.name) for each in death.question.way_out.turns]"
    )
    for count, ((col, row), way) in enumerate(turns):
        if count:
            tile = "death.board.pacman_tile"
            phone.skip_until(f"abs({tile}[0] - {col}) + abs({tile}[1] - {row}) <= 1")
        across, down = DELTAS[way]
        phone.stroke((200, 250), (200 + across, 250 + down))
        phone.frames()
        assert phone.box("#glass") == place
    phone.skip_until("death.verdict")
    phone.frames()
    assert "You got away!" in phone.page.inner_text("#words")
