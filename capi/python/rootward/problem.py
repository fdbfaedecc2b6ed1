"""A problem handle, with the callbacks that it keeps alive."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy import array, ndarray

from ._arrays import FLOAT, Array, Views, add_view, as_shape
from ._callbacks import STOP, Guard, compiled_pointer, is_compiled
from ._library import Handle, callback_type
from ._signatures import CALLBACKS

__all__ = ["Problem"]

Function = Callable[..., Any]
Converter = Callable[[Any, str, tuple[int, ...]], Array]

_PLAIN_VALUES = frozenset([list, tuple, float, np.float64])


class Site:
    """A function of x, and views of the buffers that C has passed for it, by address.

    These are plain dicts, for speed. Neither they nor their views are ever local variables, which
    a traceback could show after the memory is freed.
    """

    __slots__ = ("convert", "function", "outputs", "points")

    def __init__(self, function: Any, convert: Function) -> None:
        self.function = function
        self.convert = convert
        self.points: dict[int, Array] = {}
        self.outputs: dict[int, Array] = {}


class Problem(Handle):
    """Owns an rw_problem of n unknowns and m residuals (0 for minimisation). A model does:

        problem = Problem(create("rw_model_create_problem", model), m, n, keep=[model])
        result = Solver(problem, x0, method=method, callback=callback, **options).solve()

    Callbacks that the model made beforehand are covered by passing their guard.
    """

    def __init__(
        self, address: int, m: int, n: int, *, keep: Any = (), guard: Guard | None = None
    ) -> None:
        super().__init__(address, "rw_problem_destroy")
        self.m = m
        self.n = n
        self.keep = list(keep)
        self.guard = guard or Guard()
        self.is_roots = False
        self.is_interpreted = False
        self.wants_covariance = False
        # The callbacks share these with the problem, and so need no reference to it.
        self.args: list[Any] = []
        self.known: dict[str, tuple[bytes, Any]] = {}

    def set_args(self, args: Any) -> None:
        self.args[:] = as_args(args)

    def require_args_used(self) -> None:
        if self.args and not self.is_interpreted:
            raise TypeError("compiled functions take no args; pass their data as user")

    def remember(self, name: str, x: Array, value: Any) -> None:
        """The named function has just given value at x, which saves its first call."""
        self.known[name] = x.tobytes(), value

    def callback(self, type_name: str, name: str, function: Any, evaluate: Function) -> Any:
        """NULL for None, the pointer of a compiled function, and otherwise that of evaluate."""
        if function is None:
            return None
        if is_compiled(function):
            pointer = compiled_pointer(function, type_name, name)
            self.keep.append(function)
        else:
            require_function(function, name)
            pointer = callback_type(type_name)(evaluate)
            self.is_interpreted = True
        self.keep.append(pointer)
        return pointer

    def point_callback(
        self,
        type_name: str,
        name: str,
        function: Any,
        shape: tuple[int, ...],
        order: str = "C",
        convert: Converter = as_shape,
    ) -> Any:
        """For function(x, *args), as a C callback whose parameters end in (x, output, user)."""
        n, guard, args, known = self.n, self.guard, self.args, self.known
        site = Site(function, lambda value: convert(value, f"the value of {name}", shape))

        # A small solve spends most of its time here, so the usual values pass without a call.
        def evaluate(_m: int, _n: int, point: int, output: int, _user: int) -> int:
            try:
                if guard.error is not None:
                    return STOP
                try:
                    x = site.points[point].copy()
                except KeyError:
                    x = add_view(site.points, point, (n,), "C").copy()
                if known and (first := known.pop(name, None)) and first[0] == x.tobytes():
                    value = first[1]
                else:
                    value = site.function(x, *args) if args else site.function(x)
                if type(value) is not ndarray:
                    try:
                        value = (
                            array(value) if type(value) in _PLAIN_VALUES else site.convert(value)
                        )
                    except ValueError:
                        value = site.convert(value)  # Raises again, naming the shape expected.
                if value.dtype is not FLOAT or value.shape != shape:
                    value = site.convert(value)
                try:
                    site.outputs[output][...] = value
                except KeyError:
                    add_view(site.outputs, output, shape, order)[...] = value
            except BaseException as error:
                guard.error = error
                return STOP
            return 0

        adapted: dict[int, Function] = {
            4: partial(evaluate, 0),
            5: evaluate,
            6: lambda _, *rest: evaluate(*rest),
        }
        return self.callback(type_name, name, function, adapted[len(CALLBACKS[type_name][1])])

    def vectors_callback(
        self, type_name: str, name: str, function: Any, inputs: list[int], output: int | None
    ) -> Any:
        """For function(*vectors, *args), given the sizes of the vectors and of its value."""
        args, label = self.args, f"the value of {name}"
        sources = [Views((size,)) for size in inputs]
        outputs = Views((output or 0,))
        first = -1 - len(inputs) - (output is not None)

        def evaluate(*pointers: int) -> None:
            pairs = zip(sources, pointers[first:], strict=False)
            value = function(*[views[address].copy() for views, address in pairs], *args)
            if output is not None:
                outputs[pointers[-2]][...] = as_shape(value, label, (output,))

        return self.callback(type_name, name, function, self.guard.guarded(evaluate))


def as_args(args: Any) -> tuple[Any, ...]:
    """As in SciPy, anything but a tuple is a single argument."""
    return args if isinstance(args, tuple) else (args,)


def require_function(function: Any, name: str) -> None:
    if not callable(function):
        raise TypeError(f"{name} must be a function, not {function!r:.60}")


def split_pair(function: Function) -> tuple[Function, Function]:
    """The two halves of a function that returns (value, derivative), called once a point."""
    point, pair = b"", (None, None)

    def value(x: Array, *args: Any) -> Any:
        nonlocal point, pair
        point, asked = b"", x.tobytes()
        pair = function(x, *args)
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise TypeError("with a derivative of True, f must return (value, derivative)")
        point = asked
        return pair[0]

    def derivative(x: Array, *args: Any) -> Any:
        if x.tobytes() != point:
            value(x, *args)
        return pair[1]

    return value, derivative
