"""Roots of systems of any shape."""

from typing import Any

from numpy.typing import ArrayLike

from .problem import Function
from .result import Result
from .solver import Solver

__all__ = ["solve"]


def solve(
    f: Function, x0: ArrayLike, jac: Function | None = None, args: Any = (), **keywords: Any
) -> Result:
    """Finds x with f(x, *args) = 0."""
    return Solver(f, x0, jac=jac, args=args, **keywords).solve()
