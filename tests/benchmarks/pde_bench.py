"""Times rootward.pde beside SciPy's solve_bvp, and prints Markdown tables.

Usage: python tests/benchmarks/pde_bench.py
It needs rootward and SciPy. Times are CPU times; use one thread. Neither solver is given
derivatives. The RMSE is taken at 2000 random points.
"""

import time
from functools import partial

import numpy as np
from numpy import cos, exp, pi, sin
from scipy.integrate import solve_bvp

import rootward as rw

THETA = 3.373507764285891  # The smaller root of t = sqrt(6) cosh(t / 4).

# Name: u'' as a function of (x, u, u'), and the solution on (0, 1).
ORDINARY = {
    "Poisson, nu = 20": (lambda x, u, du: -400 * cos(20 * x), lambda x: cos(20 * x)),
    "Poisson, nu = 25": (lambda x, u, du: -625 * cos(25 * x), lambda x: cos(25 * x)),
    "Poisson, nu = 100": (lambda x, u, du: -1e4 * cos(100 * x), lambda x: cos(100 * x)),
    "Helmholtz, nu = 5": (lambda x, u, du: -25 * u, lambda x: sin(5 * x) + cos(5 * x)),
    "Bratu": (
        lambda x, u, du: -3 * exp(u),
        lambda x: -2 * np.log(np.cosh((x - 0.5) * THETA / 2) / np.cosh(THETA / 4)),
    ),
    "u'' + sin u = g": (
        lambda x, u, du: sin(cos(20 * x)) - 400 * cos(20 * x) - sin(u),
        lambda x: cos(20 * x),
    ),
    "Interior layer, 1/50": (
        lambda x, u, du: -2 * 50**3 * (x - 0.4) / (1 + (50 * (x - 0.4)) ** 2) ** 2,
        lambda x: np.arctan(50 * (x - 0.4)),
    ),
    "Boundary layer, 1/1000": (lambda x, u, du: -1000 * du, lambda x: exp(-1000 * x)),
}


def ripple(z):
    return sin(5 * z[:, 0]) * cos(5 * z[:, 1] ** 2)


def ripple_source(z, u):
    x, y = z.T
    bend = 25 * ripple(z) + sin(5 * x) * (10 * sin(5 * y * y) + 100 * y * y * cos(5 * y * y))
    return exp(u) - exp(ripple(z)) - bend


# Name: the dimension, the Laplacian as a function of (z, u), and the solution on the unit box.
PARTIAL = {
    "2D Poisson, nu = 5": (2, lambda z, u: -50 * cos(5 * z.sum(1)), lambda z: cos(5 * z.sum(1))),
    "2D Poisson, nu = 6": (2, lambda z, u: -72 * cos(6 * z.sum(1)), lambda z: cos(6 * z.sum(1))),
    "2D -Lap u + exp(u) = g": (2, ripple_source, ripple),
    "3D Poisson": (3, lambda z, u: -3 * pi**2 * sin(pi * z).prod(1), lambda z: sin(pi * z).prod(1)),
}


def timed(work, repeats):
    best = np.inf
    for _ in range(repeats):
        start = time.process_time()
        result = work()
        best = min(best, time.process_time() - start)
    return result, 1e3 * best


def cell(success, errors, milliseconds):
    return (
        f"{np.sqrt(np.mean(errors**2)):.0e}, {milliseconds:.3g} ms{'' if success else ', failed'}"
    )


def ours(equation, exact, dimension, repeats=5, **options):
    z = np.random.default_rng(0).random((2000, dimension))
    u, ms = timed(partial(rw.pde.solve, equation, [(0, 1)] * dimension, exact, **options), repeats)
    return cell(u.success, u(z) - exact(z).ravel(), ms)


def ordinary_row(name, curvature, exact):
    def equation(z, u, du, d2u):
        return d2u[:, 0, 0] - curvature(z[:, 0], u, du[:, 0])

    ends = exact(np.array([0.0, 1.0]))
    scipy = partial(
        solve_bvp,
        lambda x, y: np.vstack([y[1], curvature(x, *y)]),
        lambda left, right: np.array([left[0], right[0]]) - ends,
        np.linspace(0, 1, 11),
        np.zeros((2, 11)),
        max_nodes=100_000,
    )
    x = np.random.default_rng(0).random(2000)
    cells = [ours(equation, exact, 1)]
    for tolerance in 1e-3, 1e-6, 1e-9:
        result, ms = timed(partial(scipy, tol=tolerance), 3)
        cells.append(cell(result.success, result.sol(x)[0] - exact(x), ms))
    print(f"| {name} | {' | '.join(cells)} |", flush=True)


def partial_row(name, dimension, laplacian, exact):
    def equation(z, u, du, d2u):
        return np.einsum("tii->t", d2u) - laplacian(z, u)

    loose = ours(equation, exact, dimension, 2, validation_tolerance=1e-4)
    print(f"| {name} | {ours(equation, exact, dimension, 2)} | {loose} |", flush=True)


if __name__ == "__main__":
    print("| RMSE, time | rootward | solve_bvp, tol 1e-3 | 1e-6 | 1e-9 |\n|---|---|---|---|---|")
    for title, case in ORDINARY.items():
        ordinary_row(title, *case)
    print("\n| RMSE, time | rootward | validation_tolerance = 1e-4 |\n|---|---|---|")
    for title, case in PARTIAL.items():
        partial_row(title, *case)
