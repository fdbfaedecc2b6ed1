"""Eigenpairs of a symmetric matrix, as roots."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _signatures
from ._arrays import Array, as_real, as_shape, as_vector
from ._library import call, create, last_error
from .problem import Problem
from .result import Result, Status
from .solver import Solver

__all__ = ["Eigenpairs", "Eigenproblem", "eigenpairs"]

_NORMALIZATIONS = {
    None: _signatures.ROOTWARD_NORMALIZE_NONE,
    "none": _signatures.ROOTWARD_NORMALIZE_NONE,
    "extra_row": _signatures.ROOTWARD_NORMALIZE_EXTRA_ROW,
    "each_step": _signatures.ROOTWARD_NORMALIZE_EACH_STEP,
}


class Eigenpairs(NamedTuple):
    """The values ascend, and vectors[:, k] belongs to values[k]."""

    values: Array
    vectors: Array


def _as_square(A: Any) -> Array:
    matrix = as_real(A.toarray() if hasattr(A, "toarray") else A, "A")
    if matrix.size == 1:
        return matrix.reshape(1, 1)
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1] or matrix.size == 0:
        raise ValueError(f"A has shape {matrix.shape}; expected a square matrix")
    return np.ascontiguousarray(matrix)


def eigenpairs(A: ArrayLike, count: int | None = None, *, seed: int = 0) -> Eigenpairs:
    """count distinct eigenpairs of a symmetric matrix, or all. The seed decides which."""
    matrix = _as_square(A)
    order = len(matrix)
    count = order if count is None else count
    room = min(max(count, 0), order)
    values, vectors = np.empty(room), np.empty((order, room), order="F")
    if call("rw_eigenpairs_compute", order, matrix, count, seed, values, vectors):
        raise ArithmeticError(last_error())
    return Eigenpairs(values, vectors)


class Eigenproblem(Problem):
    """(A - lambda I) u = 0 in the unknowns x = (lambda, u).

    normalization keeps u from 0: "extra_row" adds the equation |u| = 1, "each_step" rescales u
    after each step, and None does neither. u is held orthogonal to the columns of known.
    """

    def __init__(
        self,
        A: ArrayLike,
        normalization: str | None = "extra_row",
        known: ArrayLike | None = None,
    ) -> None:
        if normalization not in _NORMALIZATIONS:
            raise ValueError(
                f'normalization must be "extra_row", "each_step" or None, not {normalization!r}'
            )
        matrix = _as_square(A)
        order = len(matrix)
        vectors = as_real([] if known is None else known, "known")
        count = vectors.size // order
        if vectors.size:
            vectors = np.asfortranarray(as_shape(vectors, "known", (order, max(count, 1))))
        code = _NORMALIZATIONS[normalization]
        address = create("rw_eigenpairs_create_problem", order, matrix, code, count, vectors)
        extra_rows = 0 if normalization == "each_step" else count + (normalization == "extra_row")
        super().__init__(address, order + extra_rows, order + 1)
        self.is_roots = True

    def solve(self, value: float, vector: ArrayLike, **keywords: Any) -> Result:
        """From this guess, with the keywords of rootward.solve.

        On success x[0] is an eigenvalue and x[1:] its unit vector. A root with u = 0 is no success.
        """
        order = self.n - 1
        x0 = np.concatenate([as_vector(value, "value", 1), as_vector(vector, "vector", order)])
        result = Solver(self, x0, **keywords).solve()
        # A short u meets a residual tolerance more easily than its unit vector does.
        tolerance = 10.0 * (keywords.get("residual_tolerance") or 0)
        if result.success and call(
            "rw_eigenpairs_extract", self, order, result.x, tolerance, result.x[1:]
        ):
            result.status, result.message = Status.NO_ROOT_FOUND, last_error().partition(": ")[2]
        return result
