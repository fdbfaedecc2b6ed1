"""Loads librootward, and calls it with the signatures of the headers.

    handle = create("rw_thing_create", n, array, "name")   # an int; the last parameter is supplied
    call("rw_thing_get", handle, n, output_array)          # raises on a negative status

Arrays are passed as they are, so they must be contiguous and of the declared type. A scalar
output is an array of one entry, or ctypes.byref(...). None is NULL.
"""

import ctypes
import operator
import os
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from . import _signatures

_PATH = os.environ.get("ROOTWARD_LIBRARY") or str(Path(__file__).with_name("librootward.so"))
_RELEASING = ctypes.CDLL(_PATH)
_HOLDING = ctypes.PyDLL(_PATH)

_TYPES: dict[str, Any] = {
    "void": None,
    "int": ctypes.c_int,
    "rw_status": ctypes.c_int32,
    "int32_t": ctypes.c_int32,
    "uint32_t": ctypes.c_uint32,
    "int64_t": ctypes.c_int64,
    "uint64_t": ctypes.c_uint64,
    "double": ctypes.c_double,
    "char*": ctypes.c_char_p,
}


class UnsupportedError(ValueError):
    """The method cannot do this problem. The message names one that can."""


_ERRORS: dict[int, type[Exception]] = {
    _signatures.ROOTWARD_INVALID_ARGUMENT: ValueError,
    _signatures.ROOTWARD_UNSUPPORTED: UnsupportedError,
    _signatures.ROOTWARD_OUT_OF_MEMORY: MemoryError,
}


def _ctypes_of(names: list[str]) -> list[Any]:
    return [_TYPES.get(name, ctypes.c_void_p) for name in names]


@cache
def function(name: str, *, hold_gil: bool = False) -> Any:
    """The bare C function. Holding the interpreter's lock makes a short call cheaper."""
    result, parameters = _signatures.FUNCTIONS[name]
    found = (_HOLDING if hold_gil else _RELEASING)[name]
    found.restype, *found.argtypes = _ctypes_of([result, *parameters])
    return found


def unchecked(name: str, *, hold_gil: bool = True) -> Any:
    """A function that returns a status, at half the cost: give it ctypes objects and bytes only."""
    return (_HOLDING if hold_gil else _RELEASING)[name]


@cache
def callback_type(name: str) -> Any:
    """The ctypes prototype of a callback, such as "rw_residual_fn". Pointers arrive as ints."""
    result, parameters = _signatures.CALLBACKS[name]
    return ctypes.CFUNCTYPE(*_ctypes_of([result, *parameters]))


def last_error() -> str:
    message: bytes = function("rw_last_error")()
    return message.decode(errors="replace")


def check(status: int) -> int:
    """Raises for an error. Any other status, such as a failure to converge, is returned."""
    if status < 0:
        raise _ERRORS.get(status, RuntimeError)(last_error())
    return status


def _argument(value: Any, declared: str) -> Any:
    """Refuses what ctypes would silently truncate or misread."""
    if declared.endswith("_t"):
        number = operator.index(value)
        if _TYPES[declared](number).value != number:
            raise ValueError(f"{number} is out of the range of {declared}")
        return number
    if declared == "char*" and value is not None:
        if not isinstance(value, str):
            raise TypeError(f"expected a string, not {value!r}")
        if "\0" in value:
            raise ValueError(f"{value!r} holds a null character")
        return value.encode()
    if isinstance(value, np.ndarray) and declared.endswith("*"):
        element = _TYPES.get(declared[:-1])
        if not value.flags.forc or (element is not None and value.dtype != element):
            raise TypeError(f"expected a contiguous array for {declared}, not {value.dtype}")
        return value.ctypes.data
    return value


def call(name: str, *arguments: Any) -> Any:
    """Calls a C function with arrays, strings and numbers, and checks its status."""
    result, parameters = _signatures.FUNCTIONS[name]
    pairs = zip(arguments, parameters, strict=True)
    value = function(name)(*[_argument(argument, declared) for argument, declared in pairs])
    return check(value) if result == "rw_status" else value


def create(name: str, *arguments: Any) -> int:
    """Calls a C function whose last parameter receives a new handle, and returns the handle."""
    handle = ctypes.c_void_p()
    call(name, *arguments, ctypes.byref(handle))
    if handle.value is None:
        raise ValueError(last_error())
    return handle.value


class Handle:
    """Owns a C object, and destroys it with the named function. ctypes takes it as a pointer."""

    _destroy: Any = None  # A subclass's constructor may raise before there is an object.

    def __init__(self, address: int, destroy: str) -> None:
        self._as_parameter_ = ctypes.c_void_p(address)
        self._destroy = function(destroy)

    def __del__(self) -> None:
        if self._destroy is not None:
            self._destroy(self._as_parameter_)
