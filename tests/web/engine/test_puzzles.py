"""Puzzles and lessons on a phone, whose data the page must find in the packed app."""


def test_a_link_opens_a_puzzle_a_swipe_starts_it_and_its_result_is_stored(phone):
    phone.restart("?puzzle=12")
    assert phone.value("app.panel().title") == "Puzzle 12"
    phone.stroke((200, 250), (160, 250))
    phone.frames()
    phone.skip_until("ui.stack.top.is_menu")
    phone.settle()
    assert "in 10 get away" in phone.page.inner_text("#words")
    phone.press("Back", "Daily puzzle")
    assert "Swipe to start" in phone.page.inner_text("#words")
    phone.press("Back", "Menu", "Learn", "Blinky", "Next")
    assert "Your turn." in phone.page.inner_text("#words")
    assert any(name.startswith("results/puzzle ") for name in phone.stored())
