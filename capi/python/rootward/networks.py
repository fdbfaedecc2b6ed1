"""Multilayer perceptrons."""

import ctypes
import math
import operator
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _signatures
from ._arrays import Array, as_real, as_vector
from ._library import Handle, call, create
from .problem import Problem
from .result import Result
from .solver import Callback, Solver

__all__ = ["Network", "NetworkProblem"]

_ROWS = _signatures.ROOTWARD_ROW_MAJOR
_BIASES = {
    True: _signatures.ROOTWARD_BIASES_ALL,
    False: _signatures.ROOTWARD_BIASES_NONE,
    "hidden": _signatures.ROOTWARD_BIASES_HIDDEN,
}
_GOALS = {
    "auto": _signatures.ROOTWARD_FIT_AUTOMATIC,
    "interpolate": _signatures.ROOTWARD_FIT_INTERPOLATE,
    "regress": _signatures.ROOTWARD_FIT_REGRESS,
}


def _as_samples(value: ArrayLike, name: str, width: int) -> Array:
    """One row for each sample. A vector is a column if width is 1, and otherwise one sample."""
    array = as_real(value, name)
    if array.ndim < 2 and (width == 1 or array.size == width):
        array = array.reshape(-1, width)
    if array.ndim != 2 or array.shape[1] != width:
        raise ValueError(f"{name} has shape {array.shape}; expected (samples, {width})")
    return np.ascontiguousarray(array)


class NetworkProblem(Problem):
    """The fit of a network, for Solver and certify. x0 is where the network stood."""

    def __init__(self, address: int, m: int, n: int) -> None:
        super().__init__(address, m, n)
        self.x0 = np.empty(n)
        call("rw_network_get_start", self, n, self.x0)


class Network:
    """A multilayer perceptron whose last layer is linear. widths runs from inputs to outputs.

    activation is "tanh", "logistic", "bipolar_sigmoid", "softplus", "relu" or "sine"; a leak t
    makes it (1 - t) phi(z) + t z. bias is True, False or "hidden". frozen lists the layers that
    fits leave alone: 0 reads the inputs, and -1 is the last.
    """

    def __init__(
        self,
        widths: Iterable[int],
        activation: str = "tanh",
        *,
        leak: float = 0.0,
        bias: bool | str = True,
        frozen: Iterable[int] = (),
        seed: int = 0,
    ) -> None:
        if bias not in _BIASES:
            raise ValueError(f'bias must be True, False or "hidden", not {bias!r}')
        self.widths = tuple(operator.index(width) for width in widths)
        self.activation, self.leak, self.bias = activation, float(leak), bias
        sizes = np.array(self.widths, np.int64)
        address = create(
            "rw_network_create", sizes.size, sizes, activation, self.leak, _BIASES[bias], seed
        )
        self.handle = Handle(address, "rw_network_destroy")
        self._seed: int | None = seed  # While the parameters are still its random start.
        self._frozen: set[int] = set()
        self._predicts_vector = self.widths[-1] == 1
        for layer in frozen:
            self.freeze(layer)

    @classmethod
    def shallow(
        cls,
        X: ArrayLike,
        y: ArrayLike,
        width: int,
        activation: str = "softplus",
        *,
        leak: float = 0.0,
        seed: int = 0,
    ) -> "Network":
        """Vater and Borzi's model for these data: one hidden layer, and frozen output weights."""
        inputs, targets = as_real(X, "X"), _as_samples(y, "y", 1)
        input_count = inputs.shape[1] if inputs.ndim > 1 else 1
        network = cls([input_count, width, 1], activation, leak=leak, bias=False, frozen=[1])
        size = math.hypot(*targets.flat) / math.sqrt(max(targets.size, 1))
        # Targets that are not finite are for fit to refuse, with their row.
        call(
            "rw_network_initialize_shallow",
            network.handle,
            size if 0 < size < math.inf else 1.0,
            seed,
        )
        network._seed = None
        return network

    def initialize(self, seed: int = 0) -> None:
        """A new random start for every layer."""
        call("rw_network_initialize", self.handle, seed)
        self._seed = seed

    def freeze(self, layer: int, frozen: bool = True) -> None:
        depth = len(self.widths) - 1
        index = layer + depth if -depth <= layer < 0 else layer
        call("rw_network_freeze", self.handle, index, bool(frozen))
        (self._frozen.add if frozen else self._frozen.discard)(index)

    def _counts(self) -> tuple[int, int]:
        total, unknowns = ctypes.c_int64(), ctypes.c_int64()
        call("rw_network_count_parameters", self.handle, *map(ctypes.byref, (total, unknowns)))
        return total.value, unknowns.value

    @property
    def parameters(self) -> Array:
        """A copy of them all. Layer by layer: the weights of each unit in turn, then the biases."""
        values = np.empty(self._counts()[0])
        call("rw_network_get_parameters", self.handle, values.size, values)
        return values

    @parameters.setter
    def parameters(self, values: ArrayLike) -> None:
        vector = as_vector(values, "parameters", self._counts()[0])
        call("rw_network_set_parameters", self.handle, vector.size, vector)
        self._seed = None

    def predict(self, X: ArrayLike) -> Array:
        """One row for each sample. A single output is a vector, unless fitted as a column."""
        inputs = _as_samples(X, "X", self.widths[0])
        outputs = np.empty((len(inputs), self.widths[-1]))
        call(
            "rw_network_predict",
            self.handle,
            *inputs.shape,
            inputs,
            self.widths[-1],
            outputs,
            _ROWS,
        )
        return outputs[:, 0] if self._predicts_vector else outputs

    def problem(
        self,
        X: ArrayLike,
        y: ArrayLike,
        *,
        goal: str = "auto",
        weight_decay: float = 0.0,
        standardize: bool = False,
    ) -> NetworkProblem:
        """The fit as a problem in the parameters that are not frozen. adopt takes its solution."""
        if goal not in _GOALS:
            raise ValueError(f'goal must be "auto", "interpolate" or "regress", not {goal!r}')
        inputs = _as_samples(X, "X", self.widths[0])
        targets = _as_samples(y, "y", self.widths[-1])
        if len(inputs) != len(targets):
            raise ValueError(f"X has {len(inputs)} samples, but y has {len(targets)}")
        data = *inputs.shape, inputs, targets.shape[1], targets, _ROWS
        plan = float(weight_decay), _GOALS[goal], bool(standardize)
        n = self._counts()[1]
        address = create("rw_network_create_problem", self.handle, *data, *plan)
        return NetworkProblem(address, targets.size + (n if weight_decay > 0 else 0), n)

    def adopt(self, problem: NetworkProblem, x: ArrayLike) -> None:
        """Becomes the problem's network at the unknowns x."""
        vector = as_vector(x, "x", problem.n)
        call("rw_network_set_solution", self.handle, problem, vector.size, vector)
        for layer in range(len(self.widths) - 1):
            self.freeze(layer, layer in self._frozen)
        self._seed = None

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        *,
        goal: str = "auto",
        weight_decay: float = 0.0,
        standardize: bool | None = None,
        method: str = "auto",
        callback: Callback | None = None,
        **keywords: Any,
    ) -> Result:
        """Goes on from the present parameters, and keeps the best found, which are the result's x.

        goal: "interpolate" succeeds only on an exact fit, and "regress" at a minimum of the squared
            error. "auto" interpolates if there are at least as many unknowns as equations and no
            weight decay.
        weight_decay: adds this times the squared unknowns to the sum of the squared errors.
        standardize: fits as if each column of X and y had mean 0 and variance 1, so that their
            units do not matter. It is on for "auto" and "lm", unless bounds or a covariance refer
            to the parameters themselves.
        The other keywords are those of solve and least_squares.
        """
        if standardize is None:
            is_literal = keywords.get("bounds") is not None or keywords.get("covariance")
            standardize = method in (None, "auto", "lm") and not is_literal
        problem = self.problem(X, y, goal=goal, weight_decay=weight_decay, standardize=standardize)
        if weight_decay > 0 and keywords.get("weights") is not None:
            weights = as_vector(keywords["weights"], "weights", problem.m - problem.n)
            keywords["weights"] = np.concatenate([weights, np.ones(problem.n)])

        def adopted(state: Result) -> Result:
            self.adopt(problem, state.x)
            self._predicts_vector = self.widths[-1] == 1 and np.ndim(y) < 2
            state.x = self.parameters
            return state

        observe = callback and (lambda state: callback(adopted(state)))
        return adopted(
            Solver(problem, problem.x0, method=method, callback=observe, **keywords).solve()
        )

    def __getstate__(self) -> dict[str, Any]:
        state = {name: value for name, value in vars(self).items() if name != "handle"}
        return state | {"parameters": self.parameters}

    def __setstate__(self, state: dict[str, Any]) -> None:
        settings = {"leak": state["leak"], "bias": state["bias"], "frozen": state["_frozen"]}
        Network.__init__(self, state["widths"], state["activation"], **settings)
        if state["_seed"] is None:
            self.parameters = state["parameters"]
        else:
            self.initialize(state["_seed"])
        self._predicts_vector = state["_predicts_vector"]

    def __repr__(self) -> str:
        return f"Network({list(self.widths)}, activation={self.activation!r})"
