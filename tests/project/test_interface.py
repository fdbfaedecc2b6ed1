"""The C interface only ever grows, and its headers suit any C or C++ compiler."""

import pytest

import abi
from project import HEADERS, INCLUDE, LIBRARY, STRICT, exported_symbols, include_flags, run


@pytest.fixture(scope="module")
def interface():
    return abi.describe()


def test_abi_keeps_everything_in_the_baseline(interface):
    assert abi.baseline()
    assert not abi.baseline() - interface, "removed or changed: existing programs would break"


def test_abi_exports_are_exactly_the_declared_functions(interface):
    declared = {line.split()[1] for line in interface if line.startswith("function ")}
    assert exported_symbols(LIBRARY) == declared


@pytest.mark.parametrize(
    ("old", "new", "culprit"),
    [
        ("ROOTWARD_UNSUPPORTED =", "ROOTWARD_UNSUPPORTED = 9 +", "ROOTWARD_UNSUPPORTED"),
        ("rw_solver_step(", "rw_solver_step(int flags, ", "rw_solver_step"),
        ("rw_version(", "rw_release(", "rw_version"),
        ("(*rw_residual_fn)(int64_t", "(*rw_residual_fn)(int32_t", "rw_residual_fn"),
        ("typedef int32_t rw_status", "typedef int64_t rw_status", "rw_status"),
    ],
)
def test_abi_check_notices_a_change(old, new, culprit):
    header = (INCLUDE / "rootward/rootward.h").read_text()
    lost = (abi.describe(header) & abi.baseline()) - abi.describe(header.replace(old, new))
    assert {line.split()[1] for line in lost} == {culprit}


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize(("language", "standard"), [("c", "c99"), ("c++", "c++11")])
@pytest.mark.parametrize("header", [header.name for header in HEADERS])
def test_header_compiles_alone_and_twice(header, language, standard, compiler):
    flags = [f"-x{language}", f"-std={standard}", "-DOMPI_SKIP_MPICXX", *STRICT, *include_flags()]
    run(compiler, *flags, "-fsyntax-only", "-", stdin=f"#include <rootward/{header}>\n" * 2)


def test_cpp_callers_get_unmangled_names(interface, tmp_path):
    names = [line.split()[1] for line in interface if line.startswith("function ")]
    uses = "".join(f"auto* use_{name} = {name};\n" for name in names)
    flags = ["-xc++", "-DOMPI_SKIP_MPICXX", *include_flags(), "-c", "-o", tmp_path / "uses.o"]
    run("g++", *flags, "-", stdin=abi.ALL_HEADERS + uses)
    wanted = run("nm", "--undefined-only", "--format=just-symbols", tmp_path / "uses.o")
    assert set(names) <= set(wanted.split())
