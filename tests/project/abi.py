"""The C interface as text, one declaration a line. Run this file to record it as the baseline."""

import functools
import json
import re
from pathlib import Path

from project import HEADERS, include_flags, run

BASELINE = Path(__file__).with_name("abi.txt")
ALL_HEADERS = "".join(f"#include <rootward/{header.name}>\n" for header in HEADERS)


def literal_value(node):
    """The value that clang worked out for an enumerator's initialiser."""
    return int(node["value"]) if "value" in node else literal_value(node["inner"][0])


def enumerators(enumeration):
    value = -1
    for node in enumeration["inner"]:
        if node["kind"] == "EnumConstantDecl":
            given = [inner for inner in node.get("inner", []) if inner["kind"].endswith("Expr")]
            value = literal_value(given[0]) if given else value + 1
            yield node["name"], value


def describe(source=ALL_HEADERS):
    """Parameter names, comments and layout are left out: they are free to change."""
    clang = functools.partial(run, "clang", "-xc", "-", *include_flags(), stdin=source)
    lines = set()
    for node in json.loads(clang("-fsyntax-only", "-Xclang", "-ast-dump=json"))["inner"]:
        name = node.get("name", "")
        if node["kind"] == "EnumDecl":
            constants = [pair for pair in enumerators(node) if pair[0].startswith("ROOTWARD_")]
            lines |= {f"constant {constant} {value}" for constant, value in constants}
        elif node["kind"] == "TypedefDecl" and name.startswith("rw_"):
            lines.add(f"type {name} {node['type']['qualType']}")
        elif node["kind"] == "FunctionDecl" and name.startswith("rw_"):
            kind = "inline" if node.get("storageClass") == "static" else "function"
            lines.add(f"{kind} {name} {node['type']['qualType']}")
    macros = re.findall(r"^#define (ROOTWARD_\w+) ([-(\d].*)$", clang("-E", "-dM"), re.MULTILINE)
    return lines | {f"constant {name} {value}" for name, value in macros}


def baseline():
    return set(BASELINE.read_text().splitlines())


if __name__ == "__main__":
    current = describe()
    for line in sorted(baseline() ^ current):
        print("added:" if line in current else "REMOVED, which breaks existing programs:", line)
    BASELINE.write_text("".join(f"{line}\n" for line in sorted(current)))
