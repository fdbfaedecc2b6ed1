"""Jacobians that arrive as scipy.sparse matrices or as LinearOperators."""

from typing import Any

import numpy as np

from ._arrays import Array, as_matrix, as_shape
from .problem import Function, Problem

# Up to this many entries a dense factorisation beats a sparse one through the interpreter.
_LARGEST_DENSIFIED = 40_000
# Up to this order a dense factorisation is safer than Krylov steps with no preconditioner.
_LARGEST_FACTOR = 4000


def _is_sparse(value: Any) -> bool:
    return hasattr(value, "tocsc")


def _is_operator(value: Any) -> bool:
    return hasattr(value, "matvec")


def _require_shape(value: Any, name: str, shape: tuple[int, ...]) -> None:
    if value.shape != shape:
        raise ValueError(f"{name} has shape {value.shape}; expected {shape}")


def needs_products(value: Any, takes_lu: bool) -> bool:
    """takes_lu: the solver's steps are Newton's, so that an LU of the Jacobian serves them."""
    if not _is_sparse(value):
        return _is_operator(value)
    short, long = min(value.shape), max(value.shape)
    if short * long <= _LARGEST_DENSIFIED:
        return False
    return bool(takes_lu or long > _LARGEST_FACTOR or long > 4 * short)


def as_dense(value: Any, name: str, shape: tuple[int, ...]) -> Array:
    if _is_sparse(value):
        value = value.toarray()
    elif _is_operator(value):
        value = value @ np.eye(value.shape[1])
    return as_shape(value, name, shape)


def as_band(value: Any, name: str, lower: int, upper: int, n: int) -> Array:
    """LAPACK band storage, from that or from a sparse matrix."""
    shape = lower + upper + 1, n
    if not _is_sparse(value):
        return as_shape(value, f"{name} (band storage)", shape)
    _require_shape(value, name, (n, n))
    band, diagonals = np.zeros(shape), value.todia()
    for offset, entries in zip(diagonals.offsets, diagonals.data, strict=True):
        if -lower <= offset <= upper:
            row = band[upper - offset, : entries.size]
            row[:] = as_shape(entries[:n], name, row.shape)
        elif value.diagonal(offset).any():
            raise ValueError(f"{name} has entries on diagonal {offset}, outside the band")
    return band


def sparse_inverse(matrix: Any) -> Any:
    """None if the matrix is singular."""
    from scipy.sparse.csgraph import structural_rank
    from scipy.sparse.linalg import splu

    if structural_rank(matrix) < matrix.shape[0]:  # SuperLU does not fail cleanly on these.
        return None

    try:
        return splu(matrix.tocsc()).solve
    except RuntimeError:
        return None


class JacobianOperator:
    """Matrix-free callbacks from a jac, which is evaluated once a point."""

    def __init__(self, jac: Function, problem: Problem, x: Array, sample: Any) -> None:
        self._jac = jac
        self._shape = problem.m, problem.n
        self._known = problem.known  # Cleared by each new start, whose data may differ.
        self._inverse: Any = None
        if sample is not None:
            self._store(x.tobytes(), sample)

    def callbacks(self, sample: Any, takes_lu: bool) -> dict[str, Function]:
        """A sparse matrix also gives its LU as preconditioner, or else its Gram matrix."""
        m, n = self._shape
        found: dict[str, Function] = {"jvp": self._apply, "vjp": self._apply_transposed}
        if _is_sparse(sample) and takes_lu:
            found |= {"preconditioner_setup": self._factorize, "preconditioner": self._solve}
        elif _is_sparse(sample) and min(m, n) <= _LARGEST_FACTOR:
            found["gram"] = self._gram
        elif _is_operator(sample) and m == n:
            try:
                sample.rmatvec(np.zeros(m))
            except NotImplementedError:
                del found["vjp"]
        return found

    def _store(self, point: bytes, value: Any) -> None:
        name = "the value of jac"
        if _is_sparse(value) or _is_operator(value):
            _require_shape(value, name, self._shape)
        else:
            value = as_matrix(value, name, self._shape)
        self._known["operator"] = point, value.tocsc() if _is_sparse(value) else value

    def _at(self, x: Array, args: tuple[Any, ...]) -> Any:
        point = x.tobytes()
        if "operator" not in self._known or self._known["operator"][0] != point:
            self._store(point, self._jac(x, *args))
        return self._known["operator"][1]

    def _apply(self, x: Array, v: Array, *args: Any) -> Any:
        return self._at(x, args) @ v

    def _apply_transposed(self, x: Array, v: Array, *args: Any) -> Any:
        return self._at(x, args).T @ v

    def _gram(self, x: Array, *args: Any) -> Any:
        matrix = self._at(x, args).astype(float)
        return matrix @ matrix.T if self._shape[0] < self._shape[1] else matrix.T @ matrix

    def _factorize(self, x: Array, _: Array, *args: Any) -> None:
        # If it is singular, the Krylov steps go on without it.
        self._inverse = sparse_inverse(self._at(x, args).astype(float))

    def _solve(self, rhs: Array, *_: Any) -> Any:
        return rhs if self._inverse is None else self._inverse(rhs)
