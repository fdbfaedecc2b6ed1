"""Linear systems of any shape and rank."""

import ctypes
import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Array, as_matrix, as_real, as_vector
from ._library import create, unchecked
from ._signatures import ROOTWARD_COL_MAJOR, ROOTWARD_ROW_MAJOR
from ._sparse import sparse_inverse
from .problem import Function, Problem
from .result import Result, Status
from .solver import Solver

__all__ = ["LinearSystem", "solve_linear"]

# A sparse LU is cheap for a small matrix or a narrow band. Otherwise iterations come first.
_SMALL_SPARSE_ORDER = 2000
_NARROW_BAND = 100

_get_int = unchecked("rw_solver_get_int")


class LinearSystem(Problem):
    """A x = b, for a Solver. A is an array, a scipy.sparse matrix or a LinearOperator.

    A contiguous float64 array is not copied, and must not change while the system is in use.
    preconditioner, for a square sparse matrix or operator, maps v to an approximation of A^-1 v.
    """

    def __init__(self, A: Any, b: ArrayLike, *, preconditioner: Any = None) -> None:
        super().__init__(0, 0, 0)  # The callbacks must be made before the handle.
        self.is_roots = True
        if _is_sparse(A) or hasattr(A, "matvec"):
            self._as_parameter_.value = self._create_operator(A, b, preconditioner)
        elif preconditioner is None:
            self._as_parameter_.value = self._create_dense(as_matrix(A, "A"), b)
        else:
            raise TypeError("a dense matrix takes no preconditioner")

    def _create_dense(self, matrix: Array, b: ArrayLike) -> int:
        self.m, self.n = m, n = matrix.shape
        self.keep.append(matrix)
        layout = ROOTWARD_ROW_MAJOR if matrix.flags.c_contiguous else ROOTWARD_COL_MAJOR
        return create("rw_linear_create_problem", m, n, matrix, layout, _right_side(b, m))

    def _create_operator(self, A: Any, b: ArrayLike, preconditioner: Any) -> int:
        if len(A.shape) != 2:
            raise ValueError(f"A has shape {A.shape}; expected a matrix, (rows, columns)")
        self.m, self.n = m, n = A.shape
        apply, apply_transposed = _products(A)
        if hasattr(preconditioner, "__matmul__"):
            preconditioner = preconditioner.__matmul__
        callbacks = [
            self.vectors_callback("rw_linear_operator_fn", name, function, [given], returned)
            for name, function, given, returned in [
                ("A @ v", apply, n, m),
                ("A.T @ v", apply_transposed, m, n),
                ("preconditioner", preconditioner, n, n),
            ]
        ]
        return create("rw_linear_create_operator_problem", m, n, *callbacks, _right_side(b, m))


def solve_linear(
    A: Any,
    b: ArrayLike,
    x0: ArrayLike | None = None,
    *,
    preconditioner: Any = None,
    **keywords: Any,
) -> Result:
    """The solution of least norm or, given x0, the one nearest to it.

    An inconsistent system ends with Status.NO_ROOT_FOUND and its least-squares answer.
    A is as for LinearSystem, and the keywords are those of Solver.
    """

    def solve(preconditioner: Any, **options: Any) -> Result:
        system = LinearSystem(A, b, preconditioner=preconditioner)
        solver = Solver(system, np.zeros(system.n) if x0 is None else x0, **options, **keywords)
        result = solver.solve()
        rank = ctypes.c_int64()
        if result.factorizations and not _get_int(solver.handle, b"rank", ctypes.byref(rank)):
            result.rank = rank.value
        return result

    is_default = keywords.get("method") in (None, "auto") and "krylov_iterations" not in keywords
    if not (is_default and preconditioner is None and _is_sparse(A) and A.shape[:1] == A.shape[1:]):
        return solve(preconditioner)
    A = _as_sparse(A)
    if A.shape[0] > _SMALL_SPARSE_ORDER and _bandwidth(A) > _NARROW_BAND:
        result = solve(None, krylov_iterations=300 + math.isqrt(A.nnz))
        if result.status is not Status.STALLED:
            return result
    return solve(sparse_inverse(A))


def _right_side(b: ArrayLike, m: int) -> Array:
    array = as_real(b, "b")
    return as_vector(array[:, 0] if array.shape == (m, 1) else array, "b", m)


def _is_sparse(A: Any) -> bool:
    return hasattr(A, "tocsr")


def _as_sparse(A: Any) -> Any:
    """In compressed rows, with finite float64 entries."""
    matrix = A.tocsr()
    for position in np.flatnonzero(~np.isfinite(as_real(matrix.data, "A")))[:1]:
        row = np.searchsorted(matrix.indptr, position, side="right") - 1
        raise ValueError(f"A[{row}, {matrix.indices[position]}] is not finite")
    return matrix.astype(float, copy=False)


def _products(A: Any) -> tuple[Function, Function | None]:
    if _is_sparse(A):
        matrix = _as_sparse(A)
        return matrix.__matmul__, matrix.T.__matmul__
    try:
        A.rmatvec(np.zeros(A.shape[0]))
    except (NotImplementedError, AttributeError):
        return A.matvec, None
    return A.matvec, A.rmatvec


def _bandwidth(matrix: Any) -> int:
    entries = matrix.tocoo(copy=False)
    return int(np.abs(entries.row - entries.col).max(initial=0))
