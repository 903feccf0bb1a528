"""The X-ray: the ghosts' targets, paths and reasons, drawn over the board's picture."""

from typing import Final

from cabinet.board import GHOST_NAMES
from cabinet.frontend.xray.overlay import XRay

__all__ = ["VIEWS", "XRay"]

VIEWS: Final = ("all", *GHOST_NAMES)
"""What the X-ray can show: every ghost, or one."""
