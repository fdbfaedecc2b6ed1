"""One call of rootward against SciPy's fastest method, with the same Python callbacks.

Each time is the least CPU time of several turns. Every answer is checked outside the solver: a
root to max|F| <= 1e-8, which SciPy's defaults only just reach, and a fit to 10 digits of the sum
of squares. A SciPy method that misses is left out. An argument selects rows by name.

By default rootward takes a root to rounding, and gives a fit its covariance. "Matched" is the
speed-up when it does only what SciPy does: residual_tolerance=1e-8, or covariance=False.
"""

import sys
import time
from functools import partial

import numpy as np
from scipy import optimize

import rootward as rw


def circle():
    def f(x):
        return np.array([x[0] ** 2 + x[1] ** 2 - 5, np.exp(x[0] - 1) + x[1] ** 3 - 9])

    def jac(x):
        return np.array([[2 * x[0], 2 * x[1]], [np.exp(x[0] - 1), 3 * x[1] ** 2]])

    return f, jac, np.array([2.0, 3.0])


def equilibrium():
    def f(x):
        a, b = np.exp(x)
        return [a + 2 * a * b - 1.3, b + 2 * a * b + 0.5 * b * b - 0.8]

    def jac(x):
        a, b = np.exp(x)
        return [[a + 2 * a * b, 2 * a * b], [2 * a * b, b + 2 * a * b + b * b]]

    return f, jac, np.log([1.3, 0.8])


def h_equation(n, order):
    mu = (np.arange(n) + 0.5) / n
    kernel = np.array(0.45 / n * mu[:, None] / (mu[:, None] + mu), order=order)

    def jac(x):
        matrix = kernel * (-1 / (1 - kernel @ x) ** 2)[:, None]
        matrix[np.diag_indices(n)] += 1
        return matrix

    return lambda x: x - 1 / (1 - kernel @ x), jac, np.ones(n)


def network(samples, inputs, neurons):
    rng = np.random.default_rng(0)
    points, targets = rng.normal(size=(samples, inputs)), rng.normal(size=samples)
    outer = rng.choice([-1.0, 1.0], neurons) / np.sqrt(neurons)

    def f(w):
        return np.tanh(points @ w.reshape(neurons, inputs).T) @ outer - targets

    def jac(w):
        slopes = outer / np.cosh(points @ w.reshape(neurons, inputs).T) ** 2
        return (slopes[:, :, None] * points[:, None, :]).reshape(samples, -1)

    return f, jac, rng.normal(size=neurons * inputs) / np.sqrt(inputs)


def peaks(m, n, order):
    """Gaussians of one known width, each with a height and a centre."""
    rng = np.random.default_rng(0)
    count = n // 2
    t = np.linspace(0, count, m)
    truth = np.concatenate([rng.uniform(1, 2, count), np.arange(count) + 0.5])

    def shapes(p):
        offsets = (t - p[count:, None]) / 0.4
        return offsets, np.exp(-np.minimum(offsets**2, 50))

    y = truth[:count] @ shapes(truth)[1] + rng.normal(scale=0.01, size=m)

    def jac(p):
        offsets, bells = shapes(p)
        return np.asarray(np.vstack([bells, 5 * p[:count, None] * offsets * bells]).T, order=order)

    return lambda p: p[:count] @ shapes(p)[1] - y, jac, truth + rng.uniform(-0.1, 0.1, n)


def saturation(m, n):
    """A model whose callbacks are cheap beside the algebra, with correlated columns."""
    rng = np.random.default_rng(0)
    design = (rng.normal(size=(m, n)) + 2 * rng.normal(size=(m, 1))) / np.sqrt(5 * n)
    y = np.tanh(design @ rng.normal(size=n)) + rng.normal(scale=0.01, size=m)

    def jac(p):
        return design / (np.cosh(design @ p) ** 2)[:, None]

    return lambda p: np.tanh(design @ p) - y, jac, np.zeros(n)


def scipy_methods(kind, f, jac, x0):
    """Callables that return x, by name."""
    m, n = len(f(x0)), len(x0)
    methods = {}
    if kind == "roots" and m == n:
        methods["fsolve"] = lambda: optimize.fsolve(f, x0, fprime=jac)
        methods["root hybr"] = lambda: optimize.root(f, x0, jac=jac).x
        if jac is None and n > 2:
            for name in "krylov", "anderson", "df-sane":
                options = {"fatol": 1e-8} | ({"ftol": 0} if name == "df-sane" else {})
                solve = partial(optimize.root, f, x0, method=name, options=options)
                methods[f"root {name}"] = lambda solve=solve: solve().x
    if m >= n:
        methods["leastsq"] = lambda: optimize.leastsq(f, x0, Dfun=jac)[0]
    for name in ("trf", "dogbox") if n > 2 and jac is not None else ():
        for inner in "exact", "lsmr":
            solve = partial(optimize.least_squares, f, x0, jac, method=name, tr_solver=inner)
            methods[f"{name} {inner}"] = lambda solve=solve: solve().x
    return methods


def seconds(run, repeats=1):
    start = time.process_time()
    for _ in range(repeats):
        run()
    return (time.process_time() - start) / repeats


def race(kind, f, jac, x0):
    ours = partial(rw.solve if kind == "roots" else rw.least_squares, f, x0, jac)
    result = ours()

    def is_right(x):
        if kind == "roots":
            return np.max(np.abs(f(x))) <= 1e-8
        return np.sum(np.square(f(x))) <= (1 + 1e-10) * 2 * result.objective

    assert result.success and is_right(result.x), result.message
    peers = {name: run for name, run in scipy_methods(kind, f, jac, x0).items() if is_right(run())}
    first = {name: seconds(run) for name, run in peers.items()}
    fastest = min(first.values())
    runs = {name: run for name, run in peers.items() if first[name] <= 2 * fastest + 1e-3}
    like_scipy = {"residual_tolerance": 1e-8} if kind == "roots" else {"covariance": False}
    runs |= {"default": ours, "matched": partial(ours, **like_scipy)}
    assert is_right(runs["matched"]().x)
    repeats = max(1, int(0.01 / max(fastest, 2e-5)))
    turns = [
        {name: seconds(run, repeats) for name, run in runs.items()}
        for _ in range(15 if fastest < 0.02 else 3)
    ]
    best = {name: min(turn[name] for turn in turns) for name in runs}
    own, matched = best.pop("default"), best.pop("matched")
    name = min(best, key=best.get)

    callbacks = result.nfev * min(seconds(partial(f, x0), repeats) for _ in range(5))
    if jac is not None:
        callbacks += result.njev * min(seconds(partial(jac, x0), repeats) for _ in range(5))
    return own, matched, callbacks, name, best[name]


ROWS = {
    "n = 2, arrays": ("roots", circle, True),
    "n = 2, arrays, differences": ("roots", circle, False),
    "n = 2, lists": ("roots", equilibrium, True),
    "n = 2, lists, differences": ("roots", equilibrium, False),
    "n = 200, C order": ("roots", partial(h_equation, 200, "C"), True),
    "n = 200, Fortran order": ("roots", partial(h_equation, 200, "F"), True),
    "n = 200, differences": ("roots", partial(h_equation, 200, "C"), False),
    "100 x 2500": ("roots", partial(network, 100, 25, 100), True),
    "fit 10,000 x 50, saturation": ("fit", partial(saturation, 10_000, 50), True),
    "fit 100 x 4": ("fit", partial(peaks, 100, 4, "F"), True),
    "fit 10,000 x 50, peaks in C order": ("fit", partial(peaks, 10_000, 50, "C"), True),
    "fit 10,000 x 50, peaks in Fortran order": ("fit", partial(peaks, 10_000, 50, "F"), True),
}


def main():
    print("| Work | Ours, µs | Callbacks | SciPy's fastest | µs | Speed-up | Matched |")
    print("|---" * 7 + "|")
    for row, (kind, make, has_jacobian) in ROWS.items():
        if "".join(sys.argv[1:]) in row:
            f, jac, x0 = make()
            own, matched, callbacks, name, peer = race(kind, f, jac if has_jacobian else None, x0)
            times = f"{1e6 * own:,.1f} | {1e6 * callbacks:,.1f} | {name} | {1e6 * peer:,.1f}"
            print(f"| {row} | {times} | {peer / own:.2f} | {peer / matched:.2f} |", flush=True)


if __name__ == "__main__":
    main()
