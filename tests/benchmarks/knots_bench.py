"""Times the free-knot model beside SciPy and pwlf, and prints Markdown tables.

Usage: python tests/benchmarks/knots_bench.py [equations] [scipy] [pwlf] [large] [pwlf10]
It needs rootward, SciPy and pwlf. Times are CPU times; use one thread.
"""

import sys
import time
import warnings

import numpy as np
from scipy.interpolate import make_lsq_spline, make_splrep

import rootward as rw


def timed(work, repeats=5):
    """The result of work(), and the least of its times in milliseconds."""
    best = np.inf
    for _ in range(repeats):
        start = time.process_time()
        result = work()
        best = min(best, time.process_time() - start)
    return result, 1e3 * best


def header(*names):
    print("\n| " + " | ".join(names) + " |\n|" + "---|" * len(names))


def row(*cells):
    texts = [f"{cell:.4g}" if isinstance(cell, float) else str(cell) for cell in cells]
    print("| " + " | ".join(texts) + " |", flush=True)


def bump_load(x):
    t = x - 1 / 3
    return np.exp(-100 * t * t) * (400 * t + 200 * x - 40000 * x * t * t)


def data_sets():
    """Name, x, y and weights."""
    rng = np.random.default_rng(7)

    def noisy(name, x, y, sigma):
        return (
            name,
            x,
            y + sigma * rng.normal(size=x.size),
            np.ones(x.size) * np.mean(sigma) / sigma,
        )

    x = np.linspace(0, 1, 500)
    corners = [0, 0.13, 0.3, 0.37, 0.62, 0.85, 1], [0, 1, 0.2, 0.9, 0.7, -0.3, 0.4]
    yield noisy("polyline", x, np.interp(x, *corners), 0.05)
    x = np.linspace(0, 1, 2000)
    yield noisy("bump", x, x * np.exp(-100 * (x - 1 / 3) ** 2), 0.005)
    yield "square root", x, np.sqrt(x), np.ones(x.size)
    x = np.linspace(0, 1, 4096)
    yield noisy("Doppler", x, np.sqrt(x * (1 - x)) * np.sin(2.1 * np.pi / (x + 0.05)), 0.02)
    x = np.linspace(0, 1, 1000)
    yield noisy("steps", x, (x > 0.2) - 2.0 * (x > 0.45) + 1.5 * (x > 0.5) + 0.7 * (x > 0.8), 0.05)
    x = np.linspace(0, 1, 3000)
    yield "random walk", x, np.cumsum(rng.normal(size=x.size)), np.ones(x.size)
    x = np.sort(rng.beta(0.6, 1.5, 1500))
    yield noisy("weighted", x, np.sin(12 * x) * np.exp(-x), 0.01 + 0.1 * rng.random(x.size))


def squared_error(spline, x, y, weights):
    return float(np.sum((weights * (spline(x) - y)) ** 2))


def scipy_fit(x, y, weights, knots):
    """make_splrep places exactly this many knots; least squares then gives the best values."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        placed = make_splrep(x, y, w=weights, k=1, s=1e-30, nest=knots + 4)
    return make_lsq_spline(x, y, placed.t, k=1, w=weights)


def equations():
    header("Problem", "Knots", "Time, ms", "Per knot, µs", "Relative error")
    problems = {
        "Bump": lambda n: rw.knots.solve(bump_load, (0, 1), knots=n),
        "Variable a and r": lambda n: rw.knots.solve(
            bump_load, (0, 1), (1, 2), lambda x: 1 + 0.9 * np.sin(6 * x), lambda x: 10 + 10 * x, n
        ),
        "Boundary layers": lambda n: rw.knots.solve(1, (0, 1), a=1e-8, r=1, knots=n),
        "Fit of √x": lambda n: rw.knots.approximate(np.sqrt, (0, 1), n),
    }
    for name, solve in problems.items():
        for n in 20, 1000, 10_000, 100_000:
            spline, elapsed = timed(lambda solve=solve, n=n: solve(n))
            row(name, n, elapsed, 1e3 * elapsed / n, spline.error_estimate)


def compare(peer_name, peer, counts, repeats):
    header(
        "Data", "Points", "Knots", "Ours, ms", f"{peer_name}, ms", "Our squared error over theirs"
    )
    errors, speedups = [], []
    for name, x, y, weights in data_sets():
        for n in counts:
            ours, our_time = timed(lambda a=(x, y, n, weights): rw.knots.fit(*a))
            theirs, their_time = timed(lambda a=(x, y, weights, n): peer(*a), repeats)
            errors.append(squared_error(ours, x, y, weights) / squared_error(theirs, x, y, weights))
            speedups.append(their_time / our_time)
            row(name, x.size, n, our_time, their_time, f"{errors[-1]:.6f}")
    print(f"\nError ratio: median {np.median(errors):.3f}, worst {max(errors):.6f}.", end=" ")
    print(f"Speed ratio: median {np.median(speedups):.3g}, least {min(speedups):.3g}.")


def pwlf_fit(x, y, weights, knots):
    import pwlf

    model = pwlf.PiecewiseLinFit(x, y, weights=weights if np.ptp(weights) else None, seed=0)
    model.fit(knots + 1)
    return model.predict


def large():
    header("Points", "Knots", "Ours, ms", "Per point, ns", "make_splrep, ms", "Error ratio")
    for m in 10_000, 100_000, 1_000_000:
        x, y = np.linspace(0, 1, m), np.cumsum(np.random.default_rng(m).normal(size=m))
        ones = np.ones(m)
        ours, our_time = timed(lambda x=x, y=y: rw.knots.fit(x, y, 100), 3)
        theirs, their_time = timed(lambda a=(x, y, ones, 100): scipy_fit(*a), 1)
        ratio = squared_error(ours, x, y, ones) / squared_error(theirs, x, y, ones)
        row(m, 100, our_time, 1e6 * our_time / m, their_time, ratio)


PARTS = {
    "equations": equations,
    "scipy": lambda: compare("make_splrep", scipy_fit, (5, 20, 100), 3),
    "pwlf": lambda: compare("pwlf", pwlf_fit, (5,), 1),
    "large": large,
}
ON_REQUEST = {"pwlf10": lambda: compare("pwlf", pwlf_fit, (10,), 1)}  # pwlf takes minutes.

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        (PARTS | ON_REQUEST)[part]()
