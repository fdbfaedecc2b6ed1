"""Every C, Fortran and Python block of the manual runs. docs/building.md gives the convention."""

import re
import shlex
import sys

import pytest

from project import BUILD, INCLUDE, LIBRARY, ROOT, run

PAGES = sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/*.md")])
FENCE = re.compile(r"^( *)```(\w+)[^\n]*\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
USES_MPI = re.compile(r"mpi\.h|mpif\.h|mpi4py|use\s+mpi", re.IGNORECASE)
MPIEXEC = shlex.split(
    "mpiexec -n 2 --allow-run-as-root --oversubscribe"
    " --mca pml ob1 --mca btl self,vader --mca oob_tcp_if_include lo"
)
LINK = ["-fopenmp", LIBRARY, f"-Wl,-rpath,{BUILD}", "-lm", "-o", "snippet"]


def blocks(page, language):
    """Yields the number of each block's first line, and its code."""
    text = page.read_text()
    for match in FENCE.finditer(text):
        if match[2].lower() == language:
            code = re.sub(f"^{match[1]}", "", match[3], flags=re.MULTILINE)
            yield text.count("\n", 0, match.start(3)) + 1, code


def programs(language):
    return [
        pytest.param(code, id=f"{page.name}:{line}")
        for page in PAGES
        for line, code in blocks(page, language)
    ]


def execute(code, folder, *command):
    launcher = MPIEXEC if USES_MPI.search(code) else []
    environment = {"PYTHONPATH": ROOT / "capi/python", "ROOTWARD_LIBRARY": LIBRARY}
    run(*launcher, *command, cwd=folder, timeout=120, MPLBACKEND="Agg", **environment)


@pytest.fixture(scope="module")
def fortran_module(tmp_path_factory):
    folder = tmp_path_factory.mktemp("module")
    run("gfortran", "-c", "-fopenmp", ROOT / "capi/fortran/rootward.f90", cwd=folder)
    return [f"-I{folder}", folder / "rootward.o"]


@pytest.mark.parametrize("code", programs("c"))
def test_c_snippet(code, tmp_path):
    (tmp_path / "snippet.c").write_text(code)
    compiler = "mpicc" if USES_MPI.search(code) else "gcc"
    flags = ["-std=c99", "-Wall", "-Werror", f"-I{INCLUDE}"]
    run(compiler, *flags, "snippet.c", *LINK, cwd=tmp_path)
    execute(code, tmp_path, "./snippet")


@pytest.mark.parametrize("code", programs("fortran"))
def test_fortran_snippet(code, tmp_path, fortran_module):
    is_fixed_form = re.search(r"^ {6}program\b", code, re.IGNORECASE | re.MULTILINE)
    source = tmp_path / ("snippet.f" if is_fixed_form else "snippet.f90")
    source.write_text(code)
    compiler = "mpifort" if USES_MPI.search(code) else "gfortran"
    run(compiler, "-fcheck=bounds", source, *fortran_module, *LINK, cwd=tmp_path)
    execute(code, tmp_path, "./snippet")


@pytest.mark.parametrize(
    "page", [pytest.param(page, id=page.name) for page in PAGES if any(blocks(page, "python"))]
)
def test_python_snippets(page, tmp_path):
    script = ""
    for line, code in blocks(page, "python"):
        script += (
            "\n" * (line - 1 - script.count("\n")) + code
        )  # A traceback gives the page's line.
    (tmp_path / "snippets.py").write_text(script)
    execute(script, tmp_path, sys.executable, "snippets.py")
