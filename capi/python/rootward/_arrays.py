"""Turns what users give into float64 arrays, and C pointers into views."""

import ctypes
import math
from typing import Any

import numpy as np
from numpy import asarray, ascontiguousarray, ndarray
from numpy.typing import NDArray

Array = NDArray[np.float64]
FLOAT = np.dtype(np.float64)


def as_real(value: Any, name: str) -> Array:
    """A float64 array of any shape and strides; not a copy, if it is one already."""
    if type(value) is ndarray and value.dtype is FLOAT:
        return value
    try:
        array = asarray(value)
    except ValueError as error:
        raise ValueError(f"{name} is not a rectangular array of numbers") from error
    if array.dtype is FLOAT and type(value) is list:
        return array
    if array.dtype.kind == "c":
        raise TypeError(f"{name} is complex; give real and imaginary parts as separate entries")
    if array.dtype.kind not in "fiub" and not (
        array.dtype.kind == "O" and all(hasattr(entry, "__float__") for entry in array.flat)
    ):
        raise TypeError(f"{name} must hold real numbers, not {value!r:.60}")
    if isinstance(value, ndarray) and hasattr(value, "mask"):
        return np.where(value.mask, np.nan, array.astype(FLOAT))
    return array.astype(FLOAT, copy=False)


def as_shape(value: Any, name: str, shape: tuple[int, ...]) -> Array:
    """Like as_real, of the given shape. Axes of length one may be left out."""
    try:
        array = as_real(value, name)
    except ValueError as error:
        raise ValueError(f"{error}; expected {shape}") from None
    if array.shape == shape:
        return array
    if array.size == math.prod(shape) and (
        array.size == 1 or array.shape == tuple(length for length in shape if length != 1)
    ):
        return array.reshape(shape)
    raise ValueError(f"{name} has shape {array.shape}; expected {shape}")


def as_vector(value: Any, name: str, size: int | None = None) -> Array:
    """A contiguous vector. A scalar is a vector of one entry."""
    if type(value) is ndarray and value.dtype is FLOAT and value.ndim == 1:  # noqa: SIM102
        if size is None or size == len(value):
            return ascontiguousarray(value)
    array = as_real(value, name) if size is None else as_shape(value, name, (size,))
    if array.ndim > 1:
        raise ValueError(f"{name} has shape {array.shape}; expected a vector, ({array.size},)")
    return ascontiguousarray(array)


def as_matrix(value: Any, name: str, shape: tuple[int, int] | None = None) -> Array:
    """A matrix that is contiguous in C or in Fortran order, whichever needs no copy."""
    array = as_real(value, name) if shape is None else as_shape(value, name, shape)
    if array.ndim != 2:
        raise ValueError(f"{name} has shape {array.shape}; expected a matrix, (rows, columns)")
    return array if array.flags.forc else array.copy(order="K")


def require_finite(vector: Array, name: str) -> None:
    if vector.size <= 16 and math.isfinite(sum(vector.tolist())):
        return
    for index in np.flatnonzero(~np.isfinite(vector))[:1]:
        raise ValueError(f"{name}[{index}] is {vector[index]}; it must be finite")


def as_bounds(bounds: Any, n: int) -> tuple[Array, Array]:
    """(lower, upper), each None, a number or n numbers; or an object with lb and ub."""
    if hasattr(bounds, "lb"):
        bounds = bounds.lb, bounds.ub
    if not hasattr(bounds, "__len__") or len(bounds) != 2:
        raise ValueError(f"bounds must be (lower, upper), each a number or of shape ({n},)")

    def side(value: Any, name: str, missing: float) -> Array:
        array = as_real(missing if value is None else value, name)
        return np.full(n, array.item()) if array.size == 1 else as_vector(array, name, n)

    lower = side(bounds[0], "the lower bound", -np.inf)
    upper = side(bounds[1], "the upper bound", np.inf)
    # The library checks this too, but only after f has been called to find its length.
    for index in np.flatnonzero(~(lower <= upper) | (lower == np.inf) | (upper == -np.inf))[:1]:
        raise ValueError(f"no x[{index}] lies within the bounds [{lower[index]}, {upper[index]}]")
    return lower, upper


def view(address: int, shape: tuple[int, ...], order: Any = "C") -> Array:
    """The doubles at address. It must not reach user code, nor outlive the callback."""
    memory: Any = (ctypes.c_double * math.prod(shape)).from_address(address)
    return ndarray(shape, FLOAT, memory, order=order)


def add_view(views: dict[int, Array], address: int, shape: tuple[int, ...], order: str) -> Array:
    if len(views) > 1024:
        views.clear()
    views[address] = view(address, shape, order)
    return views[address]


class Views(dict[int, Array]):
    """Views of one shape by address. A solver reuses its buffers, and a view is slow to make."""

    def __init__(self, shape: tuple[int, ...], order: str = "C") -> None:
        self.shape = shape
        self.order = order

    def __missing__(self, address: int) -> Array:
        return add_view(self, address, self.shape, self.order)

    def __repr__(self) -> str:
        """Shows no entries: a debugger may ask after the memory is freed."""
        return f"Views({self.shape})"
