"""The frame rate, for the host's modules."""

from cabinet.frontend.pacing import FPS, Pacer

__all__ = ["FPS", "Pacer"]
