"""What the checks of the project as a whole share."""

import functools
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
INCLUDE = ROOT / "include"
HEADERS = sorted((INCLUDE / "rootward").glob("*.h"))
LIBRARY = Path(os.environ.get("ROOTWARD_LIBRARY", ROOT / "build/librootward.so"))
BUILD = LIBRARY.parent
STRICT = ["-Wall", "-Wextra", "-pedantic-errors", "-Werror"]


def run(*command, cwd=None, stdin="", timeout=900, **environment):
    """Returns what the command prints, and fails with all of its output if it does."""
    __tracebackhide__ = True  # pytest would print the arguments, the environment among them.
    words = [str(word) for word in command]
    environment = os.environ | {name: str(value) for name, value in environment.items()}
    done = subprocess.run(
        words,
        cwd=cwd,
        env=environment,
        input=stdin,
        timeout=timeout,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, f"{' '.join(words)}\n{done.stdout}{done.stderr}"
    return done.stdout


@functools.cache
def include_flags():
    """Enough for any public header. MPI's own headers are not held to our warnings."""
    folders = run("mpicc", "--showme:incdirs").split()
    return [f"-I{INCLUDE}", *(f"-isystem{folder}" for folder in folders)]


def exported_symbols(library):
    listing = run("nm", "--dynamic", "--defined-only", "--format=just-symbols", library)
    return set(listing.split())
