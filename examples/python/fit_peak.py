"""Fits a peak to data with outliers, and saves a picture of the convergence if given a path."""

import sys

import numpy as np
from numpy.typing import NDArray

import rootward as rw

Array = NDArray[np.float64]


def peak(p: Array, t: Array) -> Array:
    height, centre, width = p
    return height * np.exp(-(((t - centre) / width) ** 2))


truth = np.array([3.0, 0.4, 0.7])
t = np.linspace(-3, 3, 200)
y = peak(truth, t) + np.random.default_rng(0).normal(scale=0.05, size=t.size)
y[::17] += 4

fit = rw.least_squares(
    lambda p: peak(p, t) - y,
    [1, 0, 1],
    bounds=([0, -3, 0.01], np.inf),
    loss="cauchy",
    loss_scale=0.1,
    progress=True,
)
print(fit.message)
for name, value, error in zip(
    ("height", "centre", "width"), fit.x, fit.standard_errors, strict=True
):
    print(f"{name:>6} = {value:.4f} +- {error:.4f}")
assert fit.success and np.allclose(fit.x, truth, atol=0.05)

if len(sys.argv) > 1:
    fit.plot().figure.savefig(sys.argv[1])
