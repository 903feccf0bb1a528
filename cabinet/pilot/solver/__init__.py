"""The off-line search for the highest score."""

from cabinet.pilot.solver.run import LifeResult, Solver

__all__ = ["LifeResult", "Solver"]
