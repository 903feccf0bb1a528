"""Notices stay until they have been seen. Expected values follow from that rule."""


def test_a_warning_waits_for_someone_to_be_there(cabinet):
    cabinet.ui.notices.warn("A save is damaged.")
    assert cabinet.update(1000).panel.notices == ("A save is damaged.",)
    assert cabinet.tap("down").panel.notices == ()


def test_a_warning_outlasts_a_game_that_is_started_at_once(open_cabinet):
    cabinet = open_cabinet(lives=1)
    cabinet.ui.notices.warn("A save is damaged.")
    cabinet.play().tap(*["left"] * 200).lose()
    assert cabinet.tap("down").panel.notices == ("A save is damaged.",)


def test_an_answer_to_a_press_goes_by_itself(cabinet):
    assert cabinet.tap("m").update(60).panel.notices == ("The sound is off.",)
    assert cabinet.update(120).panel.notices == ()
