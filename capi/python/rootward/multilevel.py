"""Multilevel minimisation."""

from collections.abc import Sequence
from typing import Any

from .problem import Problem

__all__: list[str] = []


def attach_levels(problem: Problem, levels: Sequence[Any]) -> None:
    """Gives a minimisation problem, not yet frozen, its coarser levels.

    objective.objective_problem(..., guard=problem.guard) builds a level's own problem.
    """
    raise NotImplementedError("levels")
