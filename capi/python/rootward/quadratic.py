"""Systems of quadratic equations."""

import ctypes
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import as_real, as_shape, as_vector
from ._library import call, create
from ._signatures import ROOTWARD_ROW_MAJOR
from .problem import Problem
from .result import Result
from .solver import Solver

__all__ = ["QuadraticSystem"]


class QuadraticSystem(Problem):
    """F_i(x) = x' A[i] x / 2 + b[i]' x + c[i], for shapes (m, n, n), (m, n) and (m,)."""

    def __init__(self, A: ArrayLike, b: ArrayLike, c: ArrayLike) -> None:
        constants, matrices = as_vector(c, "c"), as_real(A, "A")
        m, n = constants.size, matrices.shape[-1] if matrices.ndim > 1 else 1
        matrices = np.ascontiguousarray(as_shape(matrices, "A", (m, n, n)))
        rows = np.ascontiguousarray(as_shape(b, "b", (m, n)))
        data = matrices, rows, constants, ROOTWARD_ROW_MAJOR
        super().__init__(create("rw_quadratic_create_problem", m, n, *data), m, n)
        self.is_roots = True
        self.x0 = np.zeros(n)

    @cached_property
    def lipschitz(self) -> float:
        """A Lipschitz constant of the Jacobian: the root of the sum of |A[i]|^2."""
        value = ctypes.c_double()
        call("rw_quadratic_compute_lipschitz", self, ctypes.byref(value))
        return value.value

    def solve(self, x0: ArrayLike | None = None, **keywords: Any) -> Result:
        """From x0, or from 0, with the keywords of rootward.solve."""
        return Solver(self, self.x0 if x0 is None else x0, **keywords).solve()
