"""Free-knot splines, on input as people have it."""

import pickle
import runpy
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import rootward as rw
from rootward.knots import Neumann, Robin, approximate, fit, solve

X = np.arange(400.0)
Y = np.sin(X / 40) + 0.05 * np.sin(X * X)


def test_three_points():
    s = fit([0, 1, 2], [0, 1, 1.5], knots=1)
    assert s.success
    assert_allclose(s.slopes, [1, 0.5], atol=1e-15)
    assert s.error_estimate < 1e-15


def test_no_knots_is_the_regression_line():
    assert_allclose(fit(X, Y, 0)(X), np.polyval(np.polyfit(X, Y, 1), X), atol=1e-10)


def test_a_spline_evaluates_in_any_shape_and_is_a_network():
    s = pickle.loads(pickle.dumps(fit(X, Y, 6)))
    grid = np.linspace(0, 450, 12).reshape(3, 4).T
    network = s.values[0] + np.maximum(0, grid[..., None] - s.knots[:-1]) @ s.relu_weights
    assert_allclose(s(grid), network, atol=1e-12)
    assert_array_equal(s(s.knots), s.values)
    assert isinstance(s(3), float)
    assert np.isnan(s(np.nan))
    assert s([]).shape == (0,)


def test_order_and_dropped_points_leave_no_trace():
    order = np.random.default_rng(0).permutation(402)
    x, y, w = np.r_[X, -50, 7][order], np.r_[Y, 9, np.nan][order], np.r_[X * 0 + 1, 0, 0][order]
    assert_array_equal(fit(x, y, 8, w).knots, fit(X, Y, 8).knots)


def test_a_weight_multiplies_its_residual():
    repeated = fit(np.r_[X, np.tile(X[:99], 3)], np.r_[Y, np.tile(Y[:99], 3)], 8)
    weighted = fit(X, Y, 8, weights=np.where(X < 99, 2, 1))
    assert_allclose(repeated.knots, weighted.knots, atol=1e-4)
    assert repeated.error_estimate == pytest.approx(weighted.error_estimate)


@pytest.mark.parametrize(
    ("origin", "step", "scale", "weight"),
    [(1.7e9, 1, 1, 1), (1.7e9, 2**-10, 1e-200, 1), (-5e-20, 1e-21, 1e200, 1e-150), (0, -1, -3, 7)],
)
def test_units_do_not_matter(origin, step, scale, weight):
    x = origin + step * X
    s = fit(x, scale * Y, 8, np.full(400, weight))
    assert s.success
    assert_allclose(s(x) / scale, fit(X, Y, 8)(X), atol=1e-4)


def test_knots_suit_coarse_timestamps():
    x = 1.7e9 + 1e-6 * X[:40]
    s = fit(x, Y[:40], 9)
    assert s.error_estimate == pytest.approx(np.linalg.norm(s(x) - Y[:40]) / np.linalg.norm(Y[:40]))


def test_a_huge_weight_forces_its_point_and_spares_the_rest():
    s = fit(X, Y, 8, np.where(X == 150, 1e7, 1))
    assert s(150) == pytest.approx(Y[150], abs=1e-10)
    assert np.linalg.norm(s(X) - Y) < 1.1 * np.linalg.norm(fit(X, Y, 8)(X) - Y)


def test_noise_raises_no_spike_between_points():
    rng = np.random.default_rng(0)
    for _ in range(10):
        x, y = rng.random(200), rng.random(200)
        assert np.abs(fit(x, y, 40).values - 0.5).max() < 1.5


def test_tolerance_on_data_takes_the_fewest_knots():
    s = fit(X, Y, tolerance=0.07)
    assert s.success
    assert s.error_estimate <= 0.07 < fit(X, Y, s.knots.size - 3).error_estimate


@pytest.mark.parametrize("method", ["auto", "block-newton"])
def test_pins_stay(method):
    for s in (
        fit(X / 399 + 0.01, Y, 6, pins=[0.7, 0.3], method=method),
        approximate(np.exp, (0, 1), 6, pins=[0.7, 0.3], method=method),
        solve(np.exp, (0, 1), knots=6, pins=[0.7, 0.3], method=method),
    ):
        assert s.knots.size == 8
        assert {0.3, 0.7} <= set(s.knots)


def test_natural_ends():
    s = solve(lambda x: 2 * np.cos(x), (0, 2), (Neumann(), Neumann(-np.sin(2))), r=1, knots=200)
    assert_allclose(s.values, np.cos(s.knots), atol=1e-4)
    ends = Robin(2, -1, 1), Robin(1, 1, 2 * np.e)
    s = solve(lambda x: -2 * np.exp(2 * x), (0, 1), ends, a=np.exp, knots=200)
    assert_allclose(s.values, np.exp(s.knots), atol=1e-4)
    s = solve(2, (0, 1), (5, Robin(1, 1, 4)), knots=9)
    assert_allclose(s.values, 5 + s.knots * (1 - s.knots), atol=1e-13)
    assert s.result.objective == pytest.approx((1 - 0.01) / 6 - 2 * (5 + 0.99 / 6) + 12.5 - 20)


def test_a_jump_in_a_gets_a_knot_unasked():
    def a(x):
        return np.where(x < 0.3, 1, 100)

    free, pinned = solve(1, (0, 1), a=a, knots=20), solve(1, (0, 1), a=a, knots=20, pins=0.3)
    assert free.success
    assert_allclose(free.knots, pinned.knots, atol=1e-6)
    assert solve(0, (0, 1), (0, 1), a, knots=3)(0.3) == pytest.approx(0.3 / 0.307)


@pytest.mark.parametrize(
    ("u", "knots", "error"),
    [
        (lambda x: 3 * x + 1, 5, 1e-15),
        (0, 5, 0),
        (lambda x: abs(x - 0.3), 4, 1e-11),
        (lambda x: x > 0.3, 2, 1e-7),
        (lambda x: np.floor(7 * x) + x * x, 20, 1e-4),
        (lambda x: np.interp(x, np.linspace(0, 1, 42) ** 2, Y[::8][:42]), 40, 1e-8),
        (np.log, 1000, 2e-6),
        (lambda x: np.sqrt(1 - x), 1000, 1.3e-7),
        (lambda x: np.exp(-(((x - 0.4321) / 1e-4) ** 2)), 20, 3e-3),
        (lambda x: np.sin(5 * x).astype(np.float32), 20, 1.7e-3),
    ],
)
def test_awkward_functions_end_cleanly(u, knots, error):
    s = approximate(u, (0, 1), knots)
    assert s.success
    assert s.error_estimate <= error
    assert (np.diff(s.knots) > 0).all()


def test_a_singularity_costs_the_same_at_either_end_and_at_any_level():
    left = solve(lambda x: 2 / 9 * x ** (-4 / 3), (0, 1), (1e6, 1e6 + 1), knots=20)
    right = solve(lambda x: 2 / 9 * (1 - x) ** (-4 / 3), (0, 1), (1, 0), knots=20)
    assert left.success
    assert right.success
    assert_allclose([left.error_estimate, right.error_estimate], 0.0643658, rtol=2e-3)


def test_the_largest_error_on_the_square_root_falls_as_the_slides_say():
    def rate(**keywords):
        x = np.linspace(0, 1, 2001) ** 4
        coarse, fine = (
            approximate(np.sqrt, (0, 1), n, **keywords)(x) - np.sqrt(x) for n in (23, 95)
        )
        return np.log(np.abs(coarse).max() / np.abs(fine).max()) / np.log(4)

    assert rate(max_iterations=0) == pytest.approx(0.5, abs=0.01)
    assert rate() == pytest.approx(1.25, abs=0.05)


def test_units_of_a_function_do_not_matter():
    clean = approximate(np.sin, (0, 10), 20).error_estimate
    for u, interval in (
        (lambda x: np.sin(x - 1.7e9), (1.7e9, 1.7e9 + 10)),
        (lambda x: 1e200 * np.sin(1e9 * x), (0, 1e-8)),
        (lambda x: 1e-200 * np.sin(x), (0, 10)),
    ):
        assert approximate(u, interval, 20).error_estimate == pytest.approx(clean, rel=1e-4)


def test_a_weight_function_draws_the_knots():
    s = approximate(np.exp, (0, 1), 20, weight=lambda x: x > 0.5)
    assert s.error_estimate < 1.1 * approximate(np.exp, (0.5, 1), 20).error_estimate


def test_what_cannot_be_done_is_no_success():
    for s, cause in (
        (approximate(lambda x: 1 / x, (0, 1), 5), "could not be resolved"),
        (solve(lambda x: x**-2, (0, 1), knots=5), "could not be resolved"),
        (solve(1, (0, 1), tolerance=1e-6, max_knots=100), "max_knots"),
        (approximate(lambda x: np.exp(x).astype("f"), (0, 1), tolerance=1e-10), "noise"),
    ):
        assert s.status is rw.Status.STALLED
        assert cause in s.message


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: fit([0, 1, 2], [0, np.nan, 1], 1), r"y\[1\] is NaN"),
        (lambda: fit([0, np.inf, 2], [0, 1, 1], 1), r"x\[1\] is infinite"),
        (lambda: fit(X, Y, 1, -X), "negative"),
        (lambda: fit(X, Y, 1, 0 * X), "two distinct x"),
        (lambda: fit([0, 1, 1, 2], [0, 1, 2, 3], 2), "at most 1 "),
        (lambda: fit([0, 0, 1], [0, 1, 2], tolerance=1e-3), "scatter"),
        (lambda: fit(X, Y[1:], 1), "shape"),
        (lambda: fit(X, Y), "either knots"),
        (lambda: fit(X, Y, 1, gradient_tolerance=1), "would ignore"),
        (lambda: fit(X, Y, 3, tolerance=0.1), "either knots"),
        (lambda: fit(X, Y, 1, pins=[3, 4]), "pins"),
        (lambda: fit(X, Y, 1, pins=[500]), "not inside"),
        (lambda: solve(1, (0, 1), a=0, knots=3), "positive"),
        (lambda: solve(1, (0, 1), a=lambda x: x - 0.5, knots=3), "positive"),
        (lambda: solve(1, (0, 1), r=-1, knots=3), "negative"),
        (lambda: solve(1, (0, 1), (0, np.nan), knots=3), "NaN"),
        (lambda: solve(1, (0, 1), (Neumann(), Neumann()), knots=3), "not unique"),
        (lambda: solve(1, (0, 1), (Robin(1, 1), 0), knots=3), "opposite signs"),
        (lambda: solve(lambda x: np.where(x > 0.5, np.nan, 1), (0, 1), knots=3), "is NaN"),
        (lambda: approximate(lambda x: x[1:], (0, 1), 3), "shape"),
        (lambda: solve(1, (0, 1), tolerance=0.1, method="block-newton"), "number of knots"),
    ],
)
def test_bad_input_is_refused_with_its_cause(attempt, cause):
    with pytest.raises(ValueError, match=cause):
        attempt()


def test_an_exception_in_a_function_comes_out():
    with pytest.raises(ZeroDivisionError):
        approximate(lambda x: 1 / 0, (0, 1), 3)


def test_a_callback_sees_splines_and_can_stop():
    errors = []
    s = approximate(np.sqrt, (0, 1), 9, callback=lambda s: errors.append(s.error_estimate))
    assert errors == sorted(errors, reverse=True)
    assert errors[-1] == s.error_estimate
    assert solve(np.exp, (0, 9), knots=9, callback=lambda _: True).status is rw.Status.STOPPED


def test_plot():
    from matplotlib.figure import Figure

    s = fit(X, Y, 4)
    assert_array_equal(s.plot(Figure().subplots()).lines[0].get_xdata(), s.knots)


def test_the_example_reproduces_the_slides(tmp_path):
    script = Path(__file__).parents[2] / "examples/papers/free_knots.py"
    errors = runpy.run_path(str(script))["main"](tmp_path)
    assert errors["bump"] == pytest.approx([0.2498, 0.102, 0.08659], rel=0.05)
    assert errors["square_root"] == pytest.approx([6.0446e-3, 4.9e-3, 8.4052e-4], rel=0.01)
    assert errors["layers"][::2] == pytest.approx([0.889374, 0.06904], rel=1e-3)
    assert len(list(tmp_path.glob("*.png"))) == 3
