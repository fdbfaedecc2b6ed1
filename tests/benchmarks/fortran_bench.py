"""Tiny systems from Fortran subroutines against the same from C. Needs ROOTWARD_LIBRARY."""

import os
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
LIBRARY = Path(os.environ["ROOTWARD_LIBRARY"]).resolve()

with tempfile.TemporaryDirectory() as folder:
    sources = [ROOT / "capi/fortran/rootward.f90", *sorted(HERE.glob("fortran/tiny.*"))]
    # gfortran alone would vectorise exp, and the callbacks would no longer be the same.
    flags = ["-O2", "-fno-tree-vectorize", f"-I{ROOT / 'include'}", f"-Wl,-rpath,{LIBRARY.parent}"]
    subprocess.run(["gfortran", *flags, *sources, LIBRARY, "-o", "tiny"], cwd=folder, check=True)
    subprocess.run(["./tiny"], cwd=folder, check=True)
