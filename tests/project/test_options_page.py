"""The reference page of options is the library's own table."""

import sys

from project import ROOT, run


def test_options_page_is_current():
    page = run(sys.executable, ROOT / "docs/make_options.py")
    assert (ROOT / "docs/options.md").read_text() == page, "run docs/make_options.py"
