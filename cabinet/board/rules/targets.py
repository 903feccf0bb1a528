"""The old place of two names."""

from cabinet.board.rules.turns import BLUE_DECISION, make_decisions

__all__ = ["BLUE_DECISION", "make_decisions"]
