"""What is proved about a start before any step is taken."""

import ctypes
import dataclasses
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import as_matrix, as_vector
from ._library import Handle, call, last_error
from ._signatures import ROOTWARD_MODEL_LIPSCHITZ, ROOTWARD_ROW_MAJOR
from .equations import equations_problem
from .problem import Function, Problem

__all__ = ["Certificate", "WidthBound", "certify", "width_bound"]


def _read(name: str, handle: Handle, key: str | float) -> float:
    value = ctypes.c_double()
    call(name, handle, key, ctypes.byref(value))
    return value.value


@dataclasses.dataclass(frozen=True)
class Certificate:
    """A radius is a distance from x0, and is infinite where nothing is guaranteed."""

    residual_norm: float
    lipschitz: float
    mu: float  # 2 / sigma, for the least singular value sigma of J(x0).
    proximity: float  # lipschitz * residual_norm / sigma^2.
    root_guaranteed: bool
    root_radius: float
    max_step_size: float  # "broyden" converges at each step_size up to this.
    damped_radius: float
    theorem_2_step_size: float  # The same, by the paper's weaker argument.
    broyden_guaranteed: bool  # "broyden" converges at step_size 1.
    broyden_radius: float
    any_start_residual: float  # It does so from every start whose |F| is below this.
    _handle: Handle = dataclasses.field(repr=False, compare=False)

    def rate(self, step_size: float = 1.0) -> float:
        """Each step of that size multiplies |F| by at most this. Infinite if none is proved."""
        return _read("rw_certificate_get_rate", self._handle, float(step_size))


def certify(
    f: Function | Problem,
    x0: ArrayLike | None = None,
    jac: Function | bool | None = None,
    args: Any = (),
    *,
    lipschitz: float | None = None,
    user: Any = None,
    **keywords: Any,
) -> Certificate:
    """For a function as rootward.solve takes it, a QuadraticSystem, or a network's problem.

    lipschitz is a gamma with |J(x) - J(y)| <= gamma |x - y| within root_radius of x0. Quadratic
    systems and networks of one hidden layer compute their own, and bring their own x0.
    """
    if lipschitz is not None and lipschitz < 0:
        raise ValueError(f"lipschitz = {lipschitz}; it must be at least 0")
    start = as_vector(getattr(f, "x0", None) if x0 is None else x0, "x0")
    if not isinstance(f, Problem):
        f = equations_problem("roots", f, start, None, jac=jac, args=args, **keywords)
    elif jac is not None or keywords:
        raise TypeError("a ready problem takes no keywords but lipschitz and user")
    gamma = float(ROOTWARD_MODEL_LIPSCHITZ if lipschitz is None else lipschitz)
    address = ctypes.c_void_p()
    arguments = f, user, start.size, start, gamma, ctypes.byref(address)
    if f.guard.run(call, "rw_certificate_create", *arguments) or address.value is None:
        raise ArithmeticError(last_error())
    handle = Handle(address.value, "rw_certificate_destroy")
    values: dict[str, Any] = {}
    for field in dataclasses.fields(Certificate)[:-1]:
        value = _read("rw_certificate_get", handle, field.name)
        values[field.name] = bool(value) if field.type is bool else value
    return Certificate(**values, _handle=handle)


class WidthBound(NamedTuple):
    width: float
    probability: float


def width_bound(
    X: ArrayLike, activation: str = "softplus", *, leak: float = 0.0, delta: float = 1.0
) -> WidthBound:
    """An even width from which Network.shallow starts certified, with at least this probability.

    Each row of X must have norm 1. A larger delta raises both numbers. The width may be infinite.
    """
    inputs = np.ascontiguousarray(as_matrix(X, "X"))
    width, probability = ctypes.c_double(), ctypes.c_double()
    data = *inputs.shape, inputs, ROOTWARD_ROW_MAJOR
    outputs = ctypes.byref(width), ctypes.byref(probability)
    call("rw_certificate_bound_width", activation, float(leak), *data, float(delta), *outputs)
    return WidthBound(width.value, probability.value)
