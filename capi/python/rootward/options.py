"""The library's table of options, which are the keywords of every solve."""

import contextlib
import ctypes
import math
import numbers
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from . import _signatures
from ._library import Handle, call

__all__ = ["Option", "describe_options"]

_TYPES: dict[int, type] = {
    _signatures.ROOTWARD_OPTION_REAL: float,
    _signatures.ROOTWARD_OPTION_INT: int,
    _signatures.ROOTWARD_OPTION_STRING: str,
}


class Option(NamedTuple):
    """One option. methods is empty if every method reads it."""

    name: str
    type: type
    range: str
    default: str
    methods: tuple[str, ...]
    help: str


@cache
def _table() -> dict[str, Option]:
    table = {}
    for index in range(call("rw_option_count")):
        texts = [ctypes.c_char_p() for _ in range(5)]
        code = ctypes.c_int32()
        outputs = map(ctypes.byref, [texts[0], code, *texts[1:]])
        call("rw_option_describe", index, *outputs)
        name, span, default, methods, about = [(text.value or b"").decode() for text in texts]
        table[name] = Option(name, _TYPES[code.value], span, default, tuple(methods.split()), about)
    return table


def describe_options() -> dict[str, Option]:
    """Every option, by name."""
    return dict(_table())


def set_option(solver: Handle, name: str, value: Any) -> None:
    """None leaves the option as it is."""
    if value is None:
        return
    if isinstance(value, np.ndarray | np.generic) and value.ndim == 0:
        value = value.item()
    if name in _table():
        wanted = _table()[name].type
    elif isinstance(value, str):  # A model's own option, or a name that the library will refuse.
        wanted = str
    else:
        wanted = float
        if isinstance(value, int):
            with contextlib.suppress(ValueError):
                call("rw_solver_set_int", solver, name, value)
                return
        elif not isinstance(value, numbers.Real):
            value = math.nan
    if wanted is str and isinstance(value, str):
        call("rw_solver_set_string", solver, name, value)
    elif wanted is float and isinstance(value, numbers.Real):
        call("rw_solver_set_real", solver, name, float(value))
    elif wanted is int and isinstance(value, numbers.Real) and float(value).is_integer():
        call("rw_solver_set_int", solver, name, math.floor(value))
    else:
        raise TypeError(f"the option {name} must be of type {wanted.__name__}, not {value!r}")
