"""The library's sources keep to the layers of docs/architecture.md."""

import re

import pytest

from project import ROOT

LAYERS = [
    "base",
    "linalg",
    "problem",
    "local_model",
    "iteration",
    "methods",
    "solver",
    "models",
    "capi",
]
COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)
INCLUDED_PATH = re.compile(r'^\s*#\s*include\s*["<]([^">]+)', re.MULTILINE)
BLAS_NAME = re.compile(
    r"\b(?:cblas|Cblas|lapacke|LAPACKE?_|lapack_(?:int|logical)|openblas_|blasint)\w*"
)


def faults(layer, text):
    code = COMMENT.sub("", text)
    later = LAYERS[LAYERS.index(layer) + 1 :]
    found = [path for path in INCLUDED_PATH.findall(code) if path.split("/")[0] in [*later, ".."]]
    return found if layer == "linalg" else found + BLAS_NAME.findall(code)


def test_layers_name_every_folder():
    assert {path.name for path in (ROOT / "src").iterdir()} <= set(LAYERS)


def test_layers_include_downwards_and_leave_blas_to_linalg():
    found = {}
    for layer in LAYERS:
        folder = ROOT / layer if layer == "capi" else ROOT / "src" / layer
        for path in [*folder.rglob("*.h"), *folder.rglob("*.cpp")]:
            found[str(path.relative_to(ROOT))] = faults(layer, path.read_text())
    assert found
    assert {path: names for path, names in found.items() if names} == {}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('#include "solver/options.h"', ["solver/options.h"]),
        ('#include "../solver/options.h"', ["../solver/options.h"]),
        ("#include <cblas.h>", ["cblas"]),
        ("LAPACKE_dgetrf_work(a);", ["LAPACKE_dgetrf_work"]),
        ('#include "linalg/lu.h"  // Calls LAPACKE_dgetrf_work.', []),
    ],
)
def test_layers_check_notices_a_breach(text, expected):
    assert faults("methods", text) == expected
