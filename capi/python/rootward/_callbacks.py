"""Lets C call Python functions, and carries their exceptions back out."""

import ctypes
import os
import sys
import threading
from collections.abc import Callable
from typing import Any

from ._library import callback_type, check
from ._signatures import CALLBACKS

STOP = -1
_FUNCTION_POINTER = ctypes.CFUNCTYPE(None).__mro__[1]
_get_ident = threading.get_ident
_main_thread = threading.main_thread().ident
os.register_at_fork(after_in_child=lambda: globals().update(_main_thread=_get_ident()))


class Guard:
    """Holds the first exception of a problem's callbacks until the C call has returned.

    callback = guard.wrap("rw_thing_fn", body)    # keep it alive for as long as C holds it
    status = guard.run(call, "rw_thing_compute", handle, callback, None)
    """

    __slots__ = ("error",)

    def __init__(self) -> None:
        self.error: BaseException | None = None

    def wrap(self, type_name: str, body: Callable[..., int | None]) -> Any:
        """A C callback that runs body with the C arguments. None from body is success."""
        return callback_type(type_name)(self.guarded(body))

    def guarded(self, body: Callable[..., int | None]) -> Callable[..., int]:
        def guarded_body(*arguments: Any) -> int:
            try:
                return (body(*arguments) or 0) if self.error is None else STOP
            except BaseException as error:
                self.error = error
                return STOP

        return guarded_body

    def run(self, function: Callable[..., int], *arguments: Any) -> int:
        """Returns the status of function(*arguments), or raises what a callback raised."""
        # Ctrl-C pressed while C runs is raised on entry to the next callback, ahead of its `try`.
        # ctypes hands such an exception to this hook, and would otherwise print and drop it.
        outer = sys.unraisablehook
        hooked = _get_ident() == _main_thread
        if hooked:
            sys.unraisablehook = lambda event: self._catch(event, outer)
        try:
            status = function(*arguments)
        finally:
            if hooked:
                sys.unraisablehook = outer
            if self.error is not None:
                self._raise()
        return status if status >= 0 else check(status)

    def _catch(self, event: Any, outer: Callable[[Any], Any]) -> None:
        if "ctypes callback" not in (event.err_msg or "") or _get_ident() != _main_thread:
            outer(event)
        elif self.error is None:
            self.error = event.exc_value

    def _raise(self) -> None:
        error, self.error = self.error, None
        assert error is not None
        context = error.__context__
        try:
            raise error
        finally:
            error.__context__ = context
            del error


def is_compiled(function: Any) -> bool:
    """Whether it is a ctypes function pointer or a numba cfunc."""
    return isinstance(getattr(function, "ctypes", function), _FUNCTION_POINTER)


def compiled_pointer(function: Any, type_name: str, name: str) -> Any:
    """The C pointer of a compiled function, whose signature is checked if it declares one."""
    pointer = getattr(function, "ctypes", function)
    result, parameters = CALLBACKS[type_name]

    def describe(declared: Any) -> str:
        code = getattr(declared, "_type_", "void")
        if not isinstance(code, str) or code in "Pz":
            return "*"
        return f"int{8 * ctypes.sizeof(declared)}_t" if code in "ilq" else code

    expected = [result, *("*" if each.endswith("*") else each for each in parameters)]
    if pointer.argtypes is not None and expected != [
        describe(each) for each in (pointer.restype, *pointer.argtypes)
    ]:
        raise TypeError(f"compiled {name} must be {result} ({', '.join(parameters)})")
    return pointer
