"""Reads a solver's state into a Result."""

import ctypes
from math import nan
from typing import Any

import numpy as np

from ._arrays import Array
from ._library import Handle, unchecked
from .problem import Problem
from .result import Result, Status

_get_x = unchecked("rw_solver_get_x")
_get_residual = unchecked("rw_solver_get_residual")
_get_real = unchecked("rw_solver_get_real")
_get_int = unchecked("rw_solver_get_int")
_get_string = unchecked("rw_solver_get_string")


def pointer_to(array: Array) -> object:
    """Keeps the array alive, and is quicker to make and to pass than array.ctypes."""
    return ctypes.byref(ctypes.c_char.from_buffer(array.data)) if array.size else None


class Reader:
    """Holds every argument of the getters ready, since they weigh on a small solve."""

    def __init__(self, solver: Handle, problem: Problem) -> None:
        self._is_roots = problem.is_roots
        self._x, self._f = np.empty(problem.n), np.empty(problem.m)
        handle = solver._as_parameter_
        self._x_arguments = handle, ctypes.c_int64(problem.n), pointer_to(self._x)
        self._f_arguments = handle, ctypes.c_int64(problem.m), pointer_to(self._f)
        outputs: tuple[Any, ...] = ctypes.c_double(), ctypes.c_int64(), ctypes.c_char_p()
        self._arguments: tuple[Any, ...] = (handle, *outputs, *map(ctypes.byref, outputs))
        _get_string(handle, b"method", ctypes.byref(outputs[2]))
        self._method: str = outputs[2].value.decode()

    def read(self, status: Status, x0: Array) -> Result:
        """x0 stands in for x after a start that failed."""
        handle, real, count, text, to_real, to_count, to_text = self._arguments
        x = (x0 if _get_x(*self._x_arguments) else self._x).copy()
        residual, norm = None, nan
        if self._f.size:
            if _get_residual(*self._f_arguments):
                self._f.fill(nan)
            residual = self._f.copy()
            norm = nan if _get_real(handle, b"residual_norm", to_real) else real.value
        result = Result(
            x,
            status,
            ""
            if _get_string(handle, b"message", to_text)
            else text.value.decode("utf-8", "replace"),
            self._method,
            residual,
            norm,
            nan if _get_real(handle, b"objective", to_real) else real.value,
            nan if self._is_roots or _get_real(handle, b"gradient_norm", to_real) else real.value,
            0 if _get_int(handle, b"iterations", to_count) else count.value,
            0 if _get_int(handle, b"residual_evaluations", to_count) else count.value,
            0 if _get_int(handle, b"jacobian_evaluations", to_count) else count.value,
            0 if _get_int(handle, b"factorizations", to_count) else count.value,
        )
        if residual is None:
            for name in "gradient_evaluations", "hessian_evaluations":
                if _get_int(handle, name.encode(), to_count) == 0:
                    setattr(result, name, count.value)
        return result
