"""Every function that the library exports is reachable from Python and Fortran."""

import re
import subprocess
import sys
from pathlib import Path

from rootward import _library, _signatures

ROOT = Path(__file__).parents[2]


def exported():
    command = ["nm", "--dynamic", "--defined-only", _library._PATH]
    names = set(re.findall(r" T (rw_\w+)", subprocess.check_output(command, text=True)))
    assert "rw_solver_solve" in names
    return names


def test_generated_text_is_current():
    subprocess.run([sys.executable, ROOT / "capi/generate_bindings.py", "--check"], check=True)


def test_python_has_exactly_the_exported_functions():
    assert exported() == set(_signatures.FUNCTIONS)


def test_fortran_wraps_every_exported_function():
    source = (ROOT / "capi/fortran/rootward.f90").read_text()
    wrappers = source.split("\ncontains\n")[1]
    assert exported() <= set(re.findall(r"(?:function|subroutine) (rw_\w+)\(", wrappers))
    assert exported() <= set(re.findall(r"public :: (rw_\w+)", source))
