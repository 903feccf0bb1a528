"""The buttons of the player's own game, in their places on the page and on the canvas."""

from typing import Final

from cabinet.frontend.input.actions import Action
from cabinet.frontend.ui.panel import Button

PAUSE: Final = Button(Action.PLAY_OR_PAUSE, "Pause")
_MENU: Final = Button(Action.MENU, "Menu")
_NEW_GAME: Final = Button(Action.NEW_GAME, "New game")
_REWIND: Final = Button(Action.JUMP_BACK, "Rewind", repeats=True)
_MARK: Final = Button(Action.MARK, "Mark")
_RETRY: Final = Button(Action.RETRY, "Retry")
_REVIEW: Final = Button(Action.REVIEW, "Review")
_BACK: Final = Button(Action.STEP_BACK, "Back", repeats=True)
_STEP: Final = Button(Action.STEP_ON, "Step", repeats=True)
_XRAY: Final = Button(Action.XRAY, "X-ray")
_GHOST: Final = Button(Action.GHOST, "Ghost")
_SLOWER: Final = Button(Action.SLOWER, "Slower")
_FASTER: Final = Button(Action.FASTER, "Faster")

ALWAYS: Final = (_MENU, _REVIEW, _MARK, _RETRY, _REWIND, PAUSE, _NEW_GAME)
FOR_STEPPING: Final = (_BACK, _STEP, _XRAY, _SLOWER, _FASTER, _GHOST)

TOP_LINE: Final = (Button(Action.FREEZE, "Go"), _REWIND, _BACK, _STEP, _XRAY, _GHOST, _MENU)
BOTTOM_LINE: Final = (
    _SLOWER,
    _FASTER,
    _MARK,
    _RETRY,
    Button(Action.NEXT_LEVEL, "Skip"),
    Button(Action.PILOT, "Pilot"),
)
