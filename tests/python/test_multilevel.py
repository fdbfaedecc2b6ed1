import runpy
from pathlib import Path

import numpy as np
import pytest

import rootward as rw

sparse = pytest.importorskip("scipy.sparse")
linalg = pytest.importorskip("scipy.sparse.linalg")

N = 255


def stretch(v):
    return -np.diff(v, 2, prepend=0, append=0) * (v.size + 1)


def energy(u, load, well=0):
    return u @ stretch(u) / 2 + np.sum(u**4 / 4 - well * u**2 / 2 - load * u) / (u.size + 1)


def grad(u, load, well=0):
    return stretch(u) + (u**3 - well * u - load) / (u.size + 1)


def hessp(u, v, load, well=0):
    return stretch(v) + (3 * u**2 - well) * v / (u.size + 1)


def matrix(n):
    prolongation = rw.GridProlongation(n, n // 2)
    return np.column_stack([prolongation @ unit for unit in np.eye(n // 2)])


def levels(convert=None, **keywords):
    return [
        rw.Level(
            energy,
            grad=grad,
            hessp=hessp,
            prolongation=convert(matrix(n)) if convert else rw.GridProlongation(n, n // 2),
            **keywords,
        )
        for n in (N, N // 2, N // 4, N // 8)
    ]


def minimize(given, x0=None, args=(20.0,), **options):
    x0 = np.zeros(N) if x0 is None else x0
    return rw.minimize(
        energy, x0, grad=grad, hessp=hessp, args=args, method="multilevel", levels=given, **options
    )


@pytest.mark.parametrize(
    "convert",
    [None, np.asarray, sparse.csr_matrix, sparse.csc_array, linalg.aslinearoperator],
)
def test_takes_a_prolongation_in_any_form(convert):
    result = minimize(levels(convert))
    assert result.success
    assert result.iterations <= 25
    assert np.abs(grad(result.x, 20.0)).max() < 1e-10


def test_uses_a_given_restriction():
    calls = []

    def inject(u):
        calls.append(u.size)
        return u[1::2]

    restriction = linalg.LinearOperator((N // 2, N), inject, dtype=float)
    first = rw.Level(energy, grad, prolongation=matrix(N), restriction=restriction)
    assert minimize([first, *levels()[1:]]).success
    assert set(calls) == {N}


def test_levels_follow_new_args_unless_they_have_their_own():
    loads = set()

    def watched(u, load):
        loads.add(load)
        return energy(u, load)

    for own, expected in ((None, {5.0}), (0.0, {0.0})):
        level = rw.Level(watched, grad, prolongation=matrix(N), args=own)
        solver = rw.Solver(
            energy, np.zeros(N), kind="minimize", grad=grad, args=1.0, levels=[level]
        )
        loads.clear()
        assert solver.solve(args=5.0).success
        assert loads == expected


@pytest.mark.parametrize("amplitude", [0, 1])
def test_leaves_a_saddle_whose_way_down_is_smooth(amplitude):
    odd = amplitude * np.sin(2 * np.pi * np.arange(1, N + 1) / (N + 1))
    result = minimize(levels(), odd, args=(0.0, 12.0), gradient_tolerance=1e-8)
    assert result.success
    assert result.objective < -0.5


def test_names_the_level_that_does_not_fit():
    given = levels()
    with pytest.raises(ValueError, match="level 2 does not fit"):
        minimize([given[0], given[2]])
    with pytest.raises(ValueError, match=r"level 1: .* NaN"):
        minimize([rw.Level(energy, prolongation=np.full((N, 3), np.nan))])
    with pytest.raises(rw.UnsupportedError, match="needs coarse levels"):
        minimize([])
    with pytest.raises(ValueError, match="coarse <= fine"):
        rw.GridProlongation(3, 7)


def test_raises_what_a_coarse_callback_raises():
    with pytest.raises(ZeroDivisionError):
        minimize([rw.Level(lambda u, load: 1 / 0, prolongation=matrix(N))])


def test_grid_prolongation_is_exact_for_multilinear_fields():
    def field(shape):
        x, y, z = np.meshgrid(*(np.linspace(0, 1, size) for size in shape), indexing="ij")
        return (1 + x * y - 3 * z + x * y * z).ravel()

    prolongation = rw.GridProlongation((9, 6, 5), (5, 4, 2), "vertices")
    fine, coarse = field((9, 6, 5)), field((5, 4, 2))
    np.testing.assert_allclose(prolongation @ coarse, fine, atol=1e-14)
    assert (fine @ prolongation) @ coarse == pytest.approx(fine @ fine)


def test_the_papers_example_scales(tmp_path):
    pytest.importorskip("matplotlib")
    example = runpy.run_path(str(Path(__file__).parents[2] / "examples/papers/multilevel.py"))
    calls = example["main"](tmp_path, (15, 63))
    assert calls["One level, order 2"][1] > 2 * calls["One level, order 2"][0]
    assert calls["Multilevel, default"][1] < 1.3 * calls["Multilevel, default"][0]
