"""The review of a whole replay."""

from dataclasses import dataclass

from cabinet.replay import Replay
from cabinet.review.death import Death, analyse
from cabinet.review.levels import Level
from cabinet.review.survey import Survey
from cabinet.work import finish


@dataclass(frozen=True)
class Review:
    deaths: list[Death]
    levels: list[Level]
    """Both are in the order of play."""
    scores: list[tuple[int, ...]]
    """For each game in the replay, each player's points."""


def review(replay: Replay) -> Review:
    """Every death and level of every game in a replay. It takes a fraction of a second a death."""
    if not isinstance(replay, Replay):
        raise TypeError(
            f"review() takes a Replay, such as game.replay, not {type(replay).__name__}"
        )
    replay = replay.copy()
    survey = Survey(replay)
    finish(survey.run())
    deaths = [finish(analyse(replay, catch)) for catch in survey.catches]
    return Review(deaths, survey.levels, survey.scores)
