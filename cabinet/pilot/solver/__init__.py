"""The off-line search for the highest score."""

from cabinet.pilot.solver.run import Leg, Solver

__all__ = ["Leg", "Solver"]
