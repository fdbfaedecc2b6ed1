"""Reads a solver's state into a Result."""

import ctypes
import struct
from math import isnan

import numpy as np

from ._arrays import Array
from ._library import Handle, call, check, unchecked
from ._signatures import ROOTWARD_STATE_COUNTS, ROOTWARD_STATE_MEASURES
from .problem import Problem
from .result import Result, Status

STATUSES = tuple(Status)

_get_state = unchecked("rw_solver_get_state")
_unpack_numbers = struct.Struct(f"{ROOTWARD_STATE_MEASURES}d{ROOTWARD_STATE_COUNTS}q").unpack


def pointer_to(array: Array) -> object:
    """Keeps the array alive, and is quicker to make and to pass than array.ctypes."""
    return ctypes.byref(ctypes.c_char.from_buffer(array.data)) if array.size else None


class Reader:
    """Holds every argument of the getter ready, since they weigh on a small solve."""

    def __init__(self, solver: Handle, problem: Problem) -> None:
        m, n = problem.m, problem.n
        size = n + m + ROOTWARD_STATE_MEASURES
        state = np.empty(size + ROOTWARD_STATE_COUNTS)  # The counts share it, as int64.
        self._x, self._f = state[:n], state[n : n + m] if m else None
        self._numbers = state[n + m :].data
        self._text = text = ctypes.c_char_p()
        outputs = pointer_to(state), pointer_to(state[size:]), ctypes.byref(text)
        self._arguments = solver._as_parameter_, ctypes.c_int64(size), *outputs
        call("rw_solver_get_string", solver, "method", ctypes.byref(text))
        self._method = (text.value or b"").decode()

    def read(self, status: Status, x0: Array) -> Result:
        """x0 stands in for x after a start that failed."""
        if refusal := _get_state(*self._arguments):
            check(refusal)
        norm, objective, slope, steps, values, jacobians, factorizations, gradients, hessians = (
            _unpack_numbers(self._numbers)
        )
        return Result(
            (x0 if isnan(objective) else self._x).copy(),
            status,
            (self._text.value or b"").decode("utf-8", "replace"),
            self._method,
            None if self._f is None else self._f.copy(),
            norm,
            objective,
            slope,
            steps,
            values,
            jacobians,
            factorizations,
            gradients,
            hessians,
        )
