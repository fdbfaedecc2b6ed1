"""Differential equations by collocation, and multilevel Levenberg-Marquardt."""

import runpy
from pathlib import Path

import numpy as np
import pytest
from numpy import cos, exp, pi, sin
from numpy.testing import assert_allclose, assert_array_equal

import rootward as rw
from rootward.pde import Neumann, Points, Robin

LINE, SQUARE = [(0, 1)], [(0, 1), (0, 1)]
SLIDES = runpy.run_path(str(Path(__file__).parents[2] / "examples/papers/network_pdes.py"))
X = np.linspace(0, 1, 301)


def laplacian(d2u):
    return np.einsum("tii->t", d2u)


def bratu(z, u, du, d2u, load=1.0):
    return laplacian(d2u) + load * exp(u)


def bratu_solution(x, theta=1.5171645990507543):
    return -2 * np.log(np.cosh((x - 0.5) * theta / 2) / np.cosh(theta / 4))


def assert_solves(u, points, expected, tolerance):
    assert u.success, u.message
    assert_allclose(u(points), expected, rtol=0, atol=tolerance)


@pytest.mark.parametrize("case", SLIDES["CASES"], ids=str)
def test_the_default_on_the_slides_equations(case):
    u = rw.pde.solve(case.equation, domain=LINE * case.dimension, boundary=case.exact)
    assert u.success and 0 < u.validation_residual < 1e-8
    assert SLIDES["error"](case, u) <= (1e-11 if case.dimension == 1 else 1e-9)


def test_the_example_reaches_the_slides_rmse_with_every_method(tmp_path):
    helmholtz = SLIDES["CASES"][-1]
    (runs,) = SLIDES["main"](tmp_path, [helmholtz], 1)
    assert all(run.rmse.max() <= helmholtz.rmse for run in runs.values())
    for name in "MLM, Galerkin", "MLM, repaired sub-network":
        assert runs[name].accepted.sum() > runs[name].coarse_steps.sum() / 2
    assert (tmp_path / "network_pdes.png").exists()


@pytest.mark.parametrize("activation", ["tanh", "logistic", "bipolar_sigmoid", "softplus", "sine"])
def test_every_activation(activation):
    assert_solves(rw.pde.solve(bratu, LINE, activation=activation), X, bratu_solution(X), 1e-11)


@pytest.mark.parametrize("method", ["lm", "multilevel"])
def test_training_moves_the_hidden_layer(method):
    solver = rw.pde.PdeSolver(bratu, LINE, method=method, neurons=6)
    solver.start()
    hidden = solver.x[6:-1]
    solver.solve()
    assert_solves(solver.solution(), X, bratu_solution(X), 1e-5)
    assert (solver.x[6:-1] != hidden).all()


@pytest.mark.parametrize(
    ("start", "length", "level", "size", "weight"),
    [(0, 1e-9, 0, 1e-20, 1), (0, 1e9, 0, 1e20, 1e-40), (-1e6, 2, 1e3, 1, 1e30), (7, 3, 0, -1, -1)],
)
def test_units_and_offsets_change_nothing(start, length, level, size, weight):
    def equation(z, u, du, d2u):
        return weight * bratu(z, (u - level) / size, du, d2u * length**2 / size)

    u = rw.pde.solve(equation, [(start, start + length)], level)
    z = start + length * X
    assert_solves(u, z, level + size * bratu_solution((z - start) / length), 1e-11 * abs(size))


@pytest.mark.parametrize("width", [1e-2, 1e-4])
def test_layers(width):
    u = rw.pde.solve(lambda z, u, du, d2u: width * laplacian(d2u) + du[:, 0], LINE, (1, 0))
    assert_solves(u, X**4, exp(-(X**4) / width), 1e-9)


def test_singular_coefficients_and_initial_values():
    def lane_emden(z, u, du, d2u):
        return laplacian(d2u) + 2 * du[:, 0] / z[:, 0] + u**5

    u = rw.pde.solve(lane_emden, (0, 1), boundary=([1, Neumann(0)], None))
    assert_solves(u, X, (1 + X**2 / 3) ** -0.5, 1e-11)


def test_a_guess_chooses_the_branch():
    u = rw.pde.solve(bratu, LINE, guess=lambda z: 4 * sin(pi * z))
    assert_solves(u, X, bratu_solution(X, 10.938702772122106), 1e-10)
    zero = rw.pde.solve(lambda z, u, du, d2u: laplacian(d2u) - u, LINE, guess=5)
    assert_solves(zero, X, 0 * X, 1e-12)


def wave(z):
    return exp(z[:, 0]) * sin(2 * z[:, 1])


def wave_gradient(z):
    return np.c_[wave(z), 2 * exp(z[:, 0]) * cos(2 * z[:, 1])]


def wave_equation(z, u, du, d2u):
    return laplacian(d2u) + d2u[:, 0, 1] + 3 * u - wave_gradient(z)[:, 1]


def test_mixed_conditions_and_derivatives():
    left = Neumann(lambda z: -wave(z))
    top = Robin(2, lambda z: z[:, 0], lambda z: 2 * wave(z) + z[:, 0] * wave_gradient(z)[:, 1])
    u = rw.pde.solve(wave_equation, [(1, 2), (-0.25, 0.25)], [(left, wave), (wave, top)])
    z = np.random.default_rng(0).uniform((1, -0.25), (2, 0.25), (1500, 2))
    assert_solves(u, z, wave(z), 1e-8)
    assert_allclose(u.gradient(z), wave_gradient(z), atol=1e-6)
    assert_allclose(u.hessian(z)[:, 0], wave_gradient(z), atol=1e-5)
    assert_allclose(u.hessian(z)[:, 1], wave_gradient(z)[:, ::-1] * [1, -4], atol=1e-5)
    assert u(z[0]).shape == () and u.hessian(z.reshape(3, -1, 2)).shape == (3, 500, 2, 2)
    assert u(z[:0]).shape == (0,)


def test_own_points_in_any_order():
    random = np.random.default_rng(0)
    inside = random.uniform(-0.5, 0.5, (700, 2))
    inside = inside[np.hypot(*inside.T) < 0.5]
    angle = np.linspace(0, pi, 60)
    arc = np.c_[cos(angle), sin(angle)] / 2
    flux = Neumann(lambda z: (wave_gradient(z) * 2 * z).sum(axis=1))

    def solve(inside, upper, lower):
        disc = Points(inside, {"upper": upper, "lower": lower}, normals={"lower": 3 * lower})
        return rw.pde.solve(wave_equation, disc, {"lower": flux, "upper": wave})

    u = solve(inside, arc, -arc)
    assert_solves(u, inside, wave(inside), 1e-7)
    repeated = np.asfortranarray(random.permutation(np.r_[inside, inside[:99]]))
    assert_array_equal(solve(repeated, arc[::-1].tolist(), -arc).result.x, u.result.x)


def test_three_dimensions():
    def exact(z):
        return exp(z[:, 0] / 2) * cos(z[:, 1] * z[:, 2])

    def equation(z, u, du, d2u):
        return laplacian(d2u) - (0.25 - z[:, 1] ** 2 - z[:, 2] ** 2) * exact(z)

    z = np.random.default_rng(0).random((100, 3))
    assert_solves(rw.pde.solve(equation, LINE * 3, exact, neurons=256), z, exact(z), 1e-5)


@pytest.mark.parametrize("method", ["auto", "lm", "multilevel"])
@pytest.mark.parametrize(
    ("equation", "boundary"),
    [
        (lambda *jet: bratu(*jet, load=4), 0),
        (lambda z, u, du, d2u: laplacian(d2u) + pi**2 * u, 1),
        (lambda z, u, du, d2u: laplacian(d2u) - 1e-30, Neumann(0)),
        (lambda z, u, du, d2u: 0 * u + 1e-30, 1),
    ],
)
def test_an_equation_without_a_solution_is_no_success(equation, boundary, method):
    u = rw.pde.solve(equation, LINE, boundary, method=method, neurons=32, max_iterations=30)
    assert not u.success and u.validation_residual > 1e-2


def test_a_fit_that_holds_only_on_its_own_points_is_no_success():
    grid = np.linspace(0, 1, 41)
    points = Points(grid, [0, 1], validation=grid[1:] - 1 / 80)
    u = rw.pde.solve(lambda z, u, du, d2u: laplacian(d2u) - cos(80 * pi * z[:, 0]), points)
    assert u.status is rw.Status.STALLED and "not fitted" in u.message


def test_exceptions_come_back_as_they_were():
    def fails(*_):
        raise KeyError("mine")

    for arguments in (fails, LINE), (bratu, LINE, fails):
        with pytest.raises(KeyError, match="mine"):
            rw.pde.solve(*arguments)


@pytest.mark.parametrize(
    ("arguments", "keywords", "cause"),
    [
        ((lambda z, u, du, d2u: d2u, SQUARE), {}, "expected"),
        ((lambda z, u, du, d2u: np.log(u - 1), LINE), {}, "NaN at z = .* give a guess"),
        ((bratu, LINE, np.nan), {}, "boundary value is NaN"),
        ((bratu, LINE, Robin(0, 0, 1)), {}, "both zero"),
        ((bratu, [(1, 0)]), {}, "axis 0"),
        ((bratu, SQUARE, (0, 1)), {}, "pair for each axis"),
        ((bratu, Points(X, [0, 1]), Neumann(1)), {}, "no normals"),
        ((bratu, Points(X, [0, 1], validation=X[:5])), {}, "test nothing"),
        ((bratu, Points(X, {"a": 0, "b": 1}), {"a": 0}), {}, "parts of the domain"),
        ((bratu, LINE), {"neurons": 0}, "at least 1"),
        ((bratu, LINE), {"residual_tolerance": 1}, "would ignore"),
    ],
)
def test_misuse_is_named(arguments, keywords, cause):
    with pytest.raises(ValueError, match=cause):
        rw.pde.solve(*arguments, **keywords)


def test_groups_in_least_squares():
    def misfit(x):
        return x[:2] @ exp(-np.outer(x[2:], 5 * X)) - 3 * exp(-X) - exp(-10 * X)

    result = rw.least_squares(misfit, [2, 2, 0.5, 1.5], method="multilevel", groups=[0, 1, 0, 1])
    assert result.success
    assert_allclose(result.x, [3, 1, 0.2, 2], rtol=1e-8)
    with pytest.raises(ValueError, match="one size"):
        rw.least_squares(misfit, np.ones(4), method="multilevel", groups=[0, 0, 0, 1])


def test_a_jump_in_the_source_is_found():
    u = rw.pde.solve(lambda z, u, du, d2u: laplacian(d2u) - 2 * (z[:, 0] > 0.3), LINE, (0, 0.49))
    assert_solves(u, X, np.maximum(X - 0.3, 0) ** 2, 1e-6)


def test_an_equation_that_is_undefined_at_every_constant():
    def equation(z, u, du, d2u):
        return laplacian(d2u) - 1 / du[:, 0]

    u = rw.pde.solve(equation, [(1, 2)], lambda z: (2 * z) ** 1.5 / 3)
    assert_solves(u, 1 + X, (2 + 2 * X) ** 1.5 / 3, 1e-11)
