"""Least squares."""

from typing import Any

from numpy.typing import ArrayLike

from .problem import Function
from .result import Result
from .solver import Solver

__all__ = ["least_squares"]


def least_squares(
    f: Function, x0: ArrayLike, jac: Function | None = None, args: Any = (), **keywords: Any
) -> Result:
    """Minimises the sum of the squares of f(x, *args)."""
    return Solver(f, x0, kind="least_squares", jac=jac, args=args, **keywords).solve()
