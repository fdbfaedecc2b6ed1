"""The examples run, and so does an installed wheel, away from the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
EXAMPLES = [path for path in sorted(ROOT.glob("examples/python/*.py")) if "mpi" not in path.name]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.name)
def test_example(example, tmp_path):
    subprocess.run([sys.executable, example], cwd=tmp_path, check=True)


def test_wheel_from_a_git_url_holds_the_library(tmp_path):
    """One unoptimised build: pip makes this same wheel for a folder and for a URL."""
    pytest.importorskip("scikit_build_core")
    source, site = tmp_path / "source", tmp_path / "site"
    for folder in "capi", "cmake", "include", "src":
        shutil.copytree(ROOT / folder, source / folder)
    for name in "CMakeLists.txt", "pyproject.toml", ".gitignore":
        shutil.copy(ROOT / name, source)
    environment = {
        name: value
        for name, value in os.environ.items()
        if name not in ("PYTHONPATH", "ROOTWARD_LIBRARY")
    }

    def run(*command, cwd=tmp_path, **settings):
        subprocess.run(command, cwd=cwd, env=environment | settings, check=True)

    git = "git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"
    for words in ["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message=Snapshot"]:
        run(*git, *words, cwd=source)
    pip = sys.executable, "-m", "pip", "--no-cache-dir"
    offline = "--no-deps", "--no-index", "--no-build-isolation"
    run(*pip, "wheel", *offline, f"git+{source.as_uri()}", SKBUILD_CMAKE_BUILD_TYPE="None")
    shutil.rmtree(source)
    (wheel,) = tmp_path.glob("rootward-*-py3-none-*.whl")
    run(*pip, "install", *offline, "--target", site, wheel)

    assert {"librootward.so", "py.typed"} <= {path.name for path in (site / "rootward").iterdir()}
    code = "import rootward as rw; assert abs(rw.solve(lambda x: x**3 - 8, 1).x[0] - 2) < 1e-12"
    run(sys.executable, "-c", code, PYTHONPATH=str(site))
