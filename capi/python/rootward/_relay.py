"""Solves small problems without ctypes callbacks, which cost as much as a small function does.

The library's relay calls PyObject_IsTrue on an Evaluation, whose __bool__ runs the user's function.
The interpreter's lock is held throughout, so an exception just stays pending while the relay stops
the solve, and ctypes raises it on return.
"""

import ctypes
import struct
from typing import Any

import numpy as np
from numpy import array, ndarray

from ._arrays import FLOAT, Array, as_shape
from ._library import Handle, check, create, unchecked
from ._reader import STATUSES, pointer_to
from ._sparse import as_dense
from .equations import wants_covariance
from .problem import Converter, Problem
from .result import Result
from .solver import Solver

_IS_TRUE = ctypes.pythonapi["PyObject_IsTrue"]
_solve = unchecked("rw_relay_solve")
_compute_covariance = unchecked("rw_solver_compute_covariance")
_FLOATS = frozenset([float, np.float64])


class Evaluation:
    """Its truth test writes function(x, *args) to output, and is false."""

    __slots__ = ("args", "convert", "function", "label", "memory", "output", "pack", "shape", "size", "x")

    def __init__(self, x: Array, shape: tuple[int, ...], name: str, convert: Converter) -> None:
        self.function: Any = None
        self.args: tuple[Any, ...] = ()
        self.x = x
        self.shape = shape
        self.output = np.empty(shape)
        self.memory = self.output.data
        self.label = f"the value of {name}"
        self.convert = convert
        self.size = shape[0] if shape[1:] in ((), (1,)) else -1  # Of a flat list that fits.
        self.pack = struct.Struct(f"{self.output.size}d").pack_into

    # A small solve spends most of its time here, so the usual values pass without a call.
    def __bool__(self) -> bool:
        function = self.function
        value = function(self.x.copy(), *self.args) if self.args else function(self.x.copy())
        if type(value) is not ndarray:
            if type(value) is not list and type(value) is not tuple:
                return self._store(value)
            if len(value) == self.size:
                for entry in value:
                    if type(entry) not in _FLOATS:
                        break
                else:
                    pack = self.pack
                    pack(self.memory, 0, *value)
                    return False
            try:
                value = array(value)
            except ValueError:
                return self._store(value)  # Raises again, naming the shape expected.
        if value.dtype is not FLOAT or value.shape != self.shape:
            return self._store(value)
        self.output[...] = value
        return False

    def _store(self, value: Any) -> bool:
        self.output[...] = self.convert(value, self.label, self.shape)
        return False


class Relay(Handle):
    """A solver of fixed sizes and options, which takes its functions anew for each solve."""

    def __init__(
        self, kind: str, m: int, n: int, has_jacobian: bool, keywords: dict[str, Any]
    ) -> None:
        problem = Problem(create(f"rw_problem_create_{kind}", m, n), m, n)
        self._x = x = np.empty(n)
        self._residual = Evaluation(x, (m,), "f", as_shape)
        self._jacobian = Evaluation(x, (m, n), "jac", as_dense)
        arrays = x, self._residual.output, self._jacobian.output if has_jacobian else None
        contexts = id(self._residual), id(self._jacobian)
        address = create("rw_relay_create", problem, m, n, *arrays, _IS_TRUE, *contexts)
        super().__init__(address, "rw_relay_destroy")

        # Its own methods must not run: they would call back without the interpreter's lock.
        solver = Solver(problem, None, **keywords)
        self._handle, self._reader = solver.handle, solver._reader
        self._arguments = self._as_parameter_, solver.handle._as_parameter_

        asked = keywords.get("covariance")
        self._requires_covariance = bool(asked)
        self._wants_covariance = wants_covariance(kind, m, n, True) if asked is None else asked
        if self._wants_covariance:
            self._spread = covariance, errors, rank = np.empty((n, n)), np.empty(n), ctypes.c_int64()
            outputs = pointer_to(covariance), pointer_to(errors), ctypes.byref(rank)
            self._covariance_arguments = self._arguments[1], ctypes.c_int64(n), *outputs

    def solve(self, f: Any, jac: Any, args: tuple[Any, ...], x0: Array, first: Array) -> Result:
        """first is F(x0). After an exception the relay still holds the functions: drop it."""
        residual, jacobian = self._residual, self._jacobian
        residual.function = f
        jacobian.function = jac
        residual.args = jacobian.args = args
        self._x[...] = x0
        residual.output[...] = first
        status = _solve(*self._arguments)
        result = self._reader.read(STATUSES[status if status >= 0 else check(status)], x0)
        if self._wants_covariance and status == 0:
            self._add_covariance(result)
        residual.function = jacobian.function = None
        residual.args = jacobian.args = ()
        return result

    def _add_covariance(self, result: Result) -> None:
        status = _compute_covariance(*self._covariance_arguments)
        if status == 0:
            covariance, errors, rank = self._spread
            result.covariance, result.standard_errors = covariance.copy(), errors.copy()
            result.rank = rank.value
        elif self._requires_covariance:
            check(status)
