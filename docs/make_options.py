"""Prints options.md from the library's own table of options."""

import rootward as rw

INTRODUCTION = """\
# Options

Set by name: `rw_solver_set_real`, `rw_solver_set_int` or `rw_solver_set_string` in C, and keywords
in Python. An unknown name, a value out of range, an option of another kind of problem, and one
that a method chosen by name would ignore are refused. A model's own options are on its page.
`python docs/make_options.py` prints this page.

| Name | Type | Range | Default | Methods | Meaning |
|---|---|---|---|---|---|"""


def page() -> str:
    rows = [INTRODUCTION]
    for option in rw.describe_options().values():
        cells = [f"`{option.name}`", option.type.__name__, option.range, option.default]
        cells += [", ".join(option.methods) or "all", option.help]
        rows.append("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |")
    return "\n".join(rows)


if __name__ == "__main__":
    print(page())
