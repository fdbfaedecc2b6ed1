"""Least squares, minimisation, and Jacobians that are not dense arrays."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, sparse
from scipy.sparse.linalg import LinearOperator, aslinearoperator

import rootward as rw

T = np.linspace(0, 4, 30)
DESIGN = np.column_stack([np.ones(T.size), T])
Y = 1 + 2 * T + 0.1 * np.sin(T * 37)


def line(p, y):
    return DESIGN @ p - y


def counted(function, calls):
    def counting(*arguments):
        calls.append(function)
        return function(*arguments)

    return counting


@pytest.mark.parametrize("absolute", [False, True])
def test_weighted_fit_and_covariance(absolute):
    w = 1 / (1 + T)
    r = rw.least_squares(line, [0, 0], args=(Y,), weights=list(w), absolute_weights=absolute)
    p, covariance = np.polyfit(T, Y, 1, w=w, cov="unscaled" if absolute else True)
    assert_allclose(r.x, p[::-1], rtol=1e-7)
    assert_allclose(r.covariance, covariance[::-1, ::-1], rtol=1e-5)
    assert_allclose(r.standard_errors**2, np.diag(r.covariance))
    assert r.objective == pytest.approx(np.sum((w * line(r.x, Y)) ** 2) / 2)
    assert r.rank == 2


def test_standard_errors_belong_to_the_data_that_was_fitted():
    y = Y.copy()
    first = rw.least_squares(line, [0, 0], args=(y,))
    y *= 10
    second = rw.least_squares(line, [0, 0], args=(y,))
    assert_allclose(second.standard_errors, 10 * first.standard_errors, rtol=1e-5)
    assert rw.least_squares(line, [0, 0], args=(y,), covariance=False).standard_errors is None


def test_undetermined_parameters_have_infinite_errors():
    r = rw.least_squares(lambda p: line(p[:2], Y), [0, 0, 0])
    assert r.rank == 2
    assert list(np.isinf(r.standard_errors)) == [False, False, True]


@pytest.mark.parametrize("loss", ["linear", "huber", "soft_l1", "cauchy"])
def test_losses_mean_what_they_do_in_scipy(loss):
    y = Y + 20 * (np.arange(T.size) % 9 == 0)
    r = rw.least_squares(line, [1, 2], args=(y,), loss=loss, loss_scale=0.5)
    peer = optimize.least_squares(line, [1, 2], args=(y,), loss=loss, f_scale=0.5, ftol=1e-14)
    assert r.success
    assert_allclose(r.x, peer.x, rtol=1e-5)
    assert r.objective == pytest.approx(peer.cost)


def test_check_derivatives_names_the_entry():
    wrong = DESIGN.copy()
    wrong[7, 1] *= -1
    assert rw.check_derivatives(line, [1, 1], lambda p, y: DESIGN, args=(Y,))
    found = rw.check_derivatives(line, [1, 1], lambda p, y: wrong, args=(Y,))
    assert (found.success, found.row, found.column) == (False, 7, 1)
    assert "row 7" in found.message
    found = rw.check_derivatives(lambda x: x @ x, [1, 1], grad=lambda x: x * [2, 3])
    assert (found.success, found.row, found.column) == (False, 0, 1)


@pytest.mark.parametrize("given", ["", "grad", "jac", "grad hess", "grad hessp"])
def test_minimize(given):
    known = {
        "grad": optimize.rosen_der,
        "jac": optimize.rosen_der,
        "hess": optimize.rosen_hess,
        "hessp": optimize.rosen_hess_prod,
    }
    calls = []
    derivatives = {name: counted(known[name], calls) for name in given.split()}
    r = rw.minimize(optimize.rosen, [-1.2, 1], **derivatives)
    assert r.success
    assert_allclose(r.x, 1, rtol=1e-4)
    assert r.fun == r.objective == optimize.rosen(r.x)
    assert set(calls) == {known[name] for name in given.split()}


def test_minimize_at_third_order_with_args():
    calls = []
    r = rw.minimize(
        lambda x, a: (np.sum(np.exp(x) - a * x), np.exp(x) - a),
        [2, 1, 0],
        grad=True,
        hess=lambda x, a: np.diag(np.exp(x)),
        third=counted(lambda x, v, a: np.exp(x) * v**2, calls),
        args=(2,),
        method="arc",
        order=3,
    )
    assert_allclose(r.x, np.log(2), rtol=1e-7)
    assert calls


def test_minimize_within_bounds():
    for bounds in ([1, -5], None), optimize.Bounds([1, -5], 5):
        assert_allclose(rw.minimize(lambda x: x @ x, [3, 3], bounds=bounds).x, [1, 0], atol=1e-6)
    with pytest.raises(ValueError, match="pairs"):
        rw.minimize(lambda x: x @ x, [3, 3], bounds=[(1, 5), (1, 5)])
    with pytest.raises(ValueError, match=r"\(2,\); expected \(\)"):
        rw.minimize(lambda x: x, [3, 3])


N = 300
COUPLING = sparse.diags_array([-1.0, 0.5, 4, -2], offsets=[-2, -1, 0, 1], shape=(N, N)).tocsr()


def chain(x, a):
    return a * (x**3 - 1) + COUPLING @ (x - 1)


def chain_jacobian(x, a):
    return COUPLING + sparse.diags_array(3 * a * x**2)


def chain_band(x, a):
    return np.array([np.full(N, -2), 4 + 3 * a * x**2, np.full(N, 0.5), np.full(N, -1)])


def chain_product(x, v, a):
    return 3 * a * x**2 * v + COUPLING @ v


def forward_only(x, a):
    return LinearOperator((N, N), lambda v: chain_product(x, v, a))


@pytest.mark.parametrize(
    "form",
    [
        {"band": (2, 1)},
        {"band": (2, 1), "jac": chain_band},
        {"band": (2, 1), "jac": chain_jacobian},
        {"matrix_free": True},
        {"jvp": chain_product},
        {"jac": chain_jacobian},
        {"jac": forward_only},
        {"preconditioner": lambda rhs, a: rhs / 7, "preconditioner_setup": lambda x, f, a: None},
    ],
)
def test_square_forms(form):
    calls = []
    functions = {name: counted(each, calls) for name, each in form.items() if callable(each)}
    r = rw.solve(chain, np.full(N, 2), args=(1,), **{**form, **functions})
    assert r.success
    assert_allclose(r.x, 1, rtol=1e-9)
    assert r.residual_evaluations < N
    assert set(calls) == {form[name] for name in functions}


@pytest.mark.parametrize("solve", [rw.solve, rw.least_squares])
@pytest.mark.parametrize("bounds", [None, (0, 5)])
def test_an_ill_conditioned_sparse_jacobian_is_factorised(solve, bounds):
    a = sparse.diags_array([-1.0, 2, -1], offsets=[-1, 0, 1], shape=(N, N)) * (N + 1) ** 2
    r = solve(
        lambda u: a @ u - np.exp(u),
        np.zeros(N),
        lambda u: a - sparse.diags_array(np.exp(u)),
        bounds=bounds,
        max_iterations=40,
    )
    assert r.success
    assert r.x.max() == pytest.approx(0.14054, rel=1e-4)  # Bratu's solution at the centre.


def test_band_storage_is_scipys():
    assert rw.check_derivatives(chain, np.linspace(1, 2, N), chain_band, (1,), band=(2, 1))
    with pytest.raises(ValueError, match=r"expected \(3, 300\)"):
        rw.solve(chain, np.full(N, 2), chain_band, (1,), band=(1, 1))
    with pytest.raises(ValueError, match="outside the band"):
        rw.solve(chain, np.full(N, 2), chain_jacobian, (1,), band=(1, 1))


@pytest.mark.parametrize("form", ["sparse", "operator", "products", "gram"])
@pytest.mark.parametrize("shape", [(900, 50), (50, 900), (9, 5)])
def test_rectangular_forms(shape, form):
    rng = np.random.default_rng(1)
    a = sparse.random_array(shape, density=0.2, rng=rng).tocsr() + sparse.eye_array(*shape)
    b = rng.normal(size=shape[0])
    products = {"jvp": lambda x, v: a @ v, "vjp": lambda x, v: a.T @ v}
    keywords = {
        "sparse": {"jac": lambda x: a},
        "operator": {"jac": lambda x: aslinearoperator(a)},
        "products": products,
        "gram": {**products, "gram": lambda x: a.T @ a if shape[0] > shape[1] else a @ a.T},
    }
    r = rw.least_squares(lambda x: a @ x - b, np.zeros(shape[1]), **keywords[form])
    assert r.success
    assert_allclose(a @ r.x, a @ np.linalg.lstsq(a.toarray(), b, rcond=None)[0], atol=1e-6)
