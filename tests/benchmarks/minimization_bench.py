"""Minimisation beside SciPy, with the same NumPy callbacks. Prints a Markdown table.

Every solver runs until the gradient's norm is below the same tolerance. SciPy's is stopped by a
callback where its own test is on another norm. With --grid the problem is -Laplace u + exp(u) = g
at n = 261,121, for the multilevel method.
"""

import runpy
import sys
import time
from functools import partial
from pathlib import Path

import numpy as np
from scipy import optimize, special

import rootward as rw

PATIENCE = 15  # Seconds, after which L-BFGS-B is stopped; its time is then a lower bound.


class Rosenbrock:
    def __init__(self, n):
        self.x0 = np.resize([-1.2, 1.0], n)
        self.value, self.grad = optimize.rosen, optimize.rosen_der
        self.hess, self.hessp = optimize.rosen_hess, optimize.rosen_hess_prod


class Logistic:
    def __init__(self, n):
        random = np.random.default_rng(0)
        common = random.normal(size=(10 * n, 1))
        labels = np.sign(common + random.normal(size=common.shape))
        self.rows = labels * (random.normal(size=(10 * n, n)) + common / 2) * np.logspace(0, 1, n)
        self.x0 = np.zeros(n)

    def value(self, x):
        return np.logaddexp(0, -(self.rows @ x)).sum() + x @ x / 2

    def grad(self, x):
        return x - special.expit(-(self.rows @ x)) @ self.rows

    def weights(self, x):
        chance = special.expit(self.rows @ x)
        return chance * (1 - chance)

    def hess(self, x):
        return (self.rows.T * self.weights(x)) @ self.rows + np.eye(x.size)

    def hessp(self, x, v):
        return (self.weights(x) * (self.rows @ v)) @ self.rows + v


def scipy_solve(problem, tolerance, method, second):
    last = {}
    deadline = time.process_time() + PATIENCE

    def grad(x):
        last["gradient"] = problem.grad(x)
        return last["gradient"]

    def stop(intermediate_result):
        if np.linalg.norm(last["gradient"]) <= tolerance or time.process_time() > deadline:
            raise StopIteration

    options = {"gtol": tolerance, "maxiter": 10**5}
    if method == "BFGS":
        options["norm"] = 2
    if method == "L-BFGS-B":
        options |= {"gtol": 0, "ftol": 0, "maxfun": 10**5}
    callback = stop if method == "L-BFGS-B" else None
    return optimize.minimize(
        problem.value, problem.x0, (), method, grad, callback=callback, options=options, **second
    )


def measure(solve, problem, tolerance):
    """The best CPU time, and the factor by which the tolerance was missed, if it was."""
    times = []
    while sum(times) < 0.2:
        begin = time.process_time()
        result = solve()
        times.append(time.process_time() - begin)
    return min(times), np.linalg.norm(problem.grad(result.x)) / tolerance


def race(name, problem, tolerance, given, methods, **options):
    second = {given: getattr(problem, given)} if given != "grad" else {}
    ours = partial(rw.minimize, problem.value, problem.x0, problem.grad, **second, **options)
    own, miss = measure(partial(ours, gradient_tolerance=tolerance), problem, tolerance)
    assert miss <= 1
    cells, best = [], np.inf
    for method in methods:
        peer = partial(scipy_solve, problem, tolerance, method, second if "trust" in method else {})
        seconds, miss = measure(peer, problem, tolerance)
        best = min(best, seconds)
        note = f" (stopped at {miss:.2g} times the tolerance)" if miss > 1 else ""
        cells.append(f"{method} {1e3 * seconds:.4g}{note}")
    row = name, problem.x0.size, given, f"{1e3 * own:.4g}", "; ".join(cells), f"{best / own:.1f}"
    print("|", " | ".join(map(str, row)), "|", flush=True)


def main():
    print("| Problem | n | Given | rootward, ms | SciPy, ms | Ratio |\n|---|---|---|---|---|---|")
    example = Path(__file__).parents[2] / "examples/papers/multilevel.py"
    has_grid = "--grid" in sys.argv
    energy = runpy.run_path(str(example))["Energy"](511 if has_grid else 127)
    energy.x0 = energy.start()
    if has_grid:
        methods = ["L-BFGS-B", "trust-ncg"]
        race(
            "multilevel", energy, energy.tolerance, "hessp", methods, levels=energy.levels("hessp")
        )
        return
    for problem in Rosenbrock(2), Rosenbrock(100), Logistic(20), Logistic(300):
        name = type(problem).__name__
        tolerance = 1e-7 * np.linalg.norm(problem.grad(problem.x0))
        race(name, problem, tolerance, "grad", ["L-BFGS-B", "BFGS"])
        race(name, problem, tolerance, "hess", ["trust-exact"])
        race(name, problem, tolerance, "hessp", ["trust-ncg"])
    race("Grid energy", energy, 1e3 * energy.tolerance, "grad", ["L-BFGS-B"])
    race("Grid energy", energy, 1e3 * energy.tolerance, "hessp", ["trust-ncg"])


if __name__ == "__main__":
    main()
