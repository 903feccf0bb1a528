"""The X-ray: the ghosts' targets and paths as `marks`, and their reasons as `words`."""

from typing import Final

from cabinet.board import GHOST_NAMES

VIEWS: Final = ("all", *GHOST_NAMES)
"""What the X-ray can show: every ghost, or one."""
