#!/usr/bin/env python3
"""Writes the bindings that follow from include/rootward/*.h (all but mpi.h).

Run it after changing a header; with --check it only reports what is stale. It writes
python/rootward/_signatures.py, and the marked parts of fortran/rootward.f90. It settles merge
conflicts there too. A declaration that it does not understand is an error.

Declarations (every parameter has a name):

    typedef struct rw_name rw_name;                     a handle
    typedef int32_t rw_name;                            an integer type
    enum { ROOTWARD_A = 0, ROOTWARD_B };                constants
    typedef int32_t (*rw_name_fn)(parameters);          a callback
    ROOTWARD_API result rw_name(parameters);            a function

    C                           Fortran
    int32_t, int64_t, uint64_t  integer
    double                      real(c_double)
    const char*                 character(*), without its trailing blanks
    const char**                character(:), allocatable
    rw_name*, rw_name**         type(rw_name); rw_name_destroy resets it
    const rw_name* const*       type(rw_name), of rank 1
    double*                     real(c_double): an array of any rank, or a scalar
    int32_t*, int64_t*          integer: an array of rank 1, or a scalar
    void*, void* const*         type(c_ptr), and an array of them
    rw_name_fn                  procedure(rw_name_fn), a bind(c) function; its keyword gains rw_fn_

In Fortran every pointer but a handle is optional, and an absent one is NULL. A pointer to const is
an array. So is any other pointer to numbers, unless its name is in SCALAR_NAMES or the function
has no integer parameter that could be its length. Where that guess is wrong, write
`double* name /* scalar */` or `/* array */`. The bare C function is there too, as rw_name_c.
A type or procedure that is written by hand outside the marks is not generated.
"""

import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

import subroutine_forms

HERE = Path(__file__).resolve().parent
SCALAR_NAMES = {"value", "error", "row", "column", "rank", "type", "count", "size", "radius", "out"}
INTEGER_KINDS = {
    "int": "c_int",
    "int32_t": "c_int32_t",
    "uint32_t": "c_int32_t",
    "int64_t": "c_int64_t",
    "uint64_t": "c_int64_t",
}
# Intrinsics that the wrappers call, which a parameter must not hide.
RESERVED = {"int", "present", "ubound"}


@dataclass
class Parameter:
    name: str
    base: str  # The type without const and stars.
    stars: int
    const: bool
    scalar: bool = False

    @property
    def spelling(self) -> str:
        return self.base + "*" * self.stars


@dataclass
class Function:
    name: str
    result: Parameter
    parameters: list[Parameter]


@dataclass
class Interface:
    handles: list[str] = field(default_factory=list)
    aliases: dict[str, str] = field(default_factory=dict)
    constants: dict[str, int] = field(default_factory=dict)
    callbacks: dict[str, Function] = field(default_factory=dict)
    functions: list[Function] = field(default_factory=list)

    def kind(self, parameter: Parameter) -> str | None:
        """The Fortran kind of an integer, or None for any other type."""
        return INTEGER_KINDS.get(self.aliases.get(parameter.base, parameter.base))


def parse_parameter(text: str) -> Parameter:
    words = [word for word in re.findall(r"@?\w+", text) if word != "const" and word[0] != "@"]
    if len(words) != 2:
        sys.exit(f"generate_bindings: expected a type and a name in '{text.strip()}'")
    stars = text.count("*") + text.count("[")
    return Parameter(words[1], words[0], stars, text.split()[0] == "const")


def parse_function(api: Interface, result: str, name: str, listed: str) -> Function:
    texts = [] if listed.strip() in ("", "void") else listed.split(",")
    parameters = [parse_parameter(text) for text in texts]
    has_length = any(api.kind(each) and not each.stars for each in parameters)
    for text, each in zip(texts, parameters, strict=True):
        guess = not each.const and (each.name in SCALAR_NAMES or not has_length)
        each.scalar = "@scalar" in text or (guess and "@array" not in text and "[" not in text)
        if each.name in RESERVED:
            each.name += "_"
        if each.spelling in api.callbacks:
            # gfortran takes a bind(c) dummy procedure for a global name, which a user may have.
            each.name = f"rw_fn_{each.name}"
    return Function(name, parse_parameter(f"{result} {name}"), parameters)


def parse_headers() -> Interface:
    api = Interface()
    headers = sorted((HERE.parent / "include/rootward").glob("*.h"))
    headers.sort(key=lambda path: path.name != "rootward.h")
    text = "\n".join(path.read_text() for path in headers if path.name != "mpi.h")
    text = re.sub(r"/\* (scalar|array) \*/", r" @\1", text)
    text = re.sub(r"/\*.*?\*/|//[^\n]*", " ", text, flags=re.DOTALL)
    text = re.sub(r'^(#.*|extern "C" \{|\})\s*$', "", text, flags=re.MULTILINE)
    for statement in filter(None, (" ".join(part.split()) for part in text.split(";"))):
        if match := re.fullmatch(r"typedef struct \w+ (\w+)", statement):
            if match[1] not in api.handles:
                api.handles.append(match[1])
        elif match := re.fullmatch(r"typedef (\w+) (\w+)", statement):
            api.aliases[match[2]] = match[1]
        elif match := re.fullmatch(r"enum \{(.*)\}", statement):
            value = -1
            for name, given in re.findall(r"(\w+)(?: = ([-\w]+))?", match[1]):
                value = api.constants[name] = int(given, 0) if given else value + 1
        elif match := re.fullmatch(r"typedef (.+?) ?\(\*(\w+)\) ?\((.*)\)", statement):
            api.callbacks[match[2]] = parse_function(api, *match.groups())
        elif match := re.fullmatch(r"ROOTWARD_API (.+?) ?\b(rw_\w+) ?\((.*)\)", statement):
            api.functions.append(parse_function(api, *match.groups()))
        else:
            sys.exit(f"generate_bindings: cannot read '{statement}'")
    return api


def python_table(api: Interface) -> str:
    def row(function: Function) -> str:
        def spell(each: Parameter) -> str:
            if each.spelling == "rw_status":
                return each.spelling
            return api.aliases.get(each.base, each.base) + "*" * each.stars

        types = ", ".join(f'"{spell(each)}"' for each in function.parameters)
        return f'    "{function.name}": ("{spell(function.result)}", [{types}]),'

    lines = [
        '"""The C interface. Written by capi/generate_bindings.py: do not edit."""',
        "",
        "# ruff: noqa: E501",
        "# fmt: off",
        *(f"{name} = {value}" for name, value in api.constants.items()),
    ]
    for table, functions in ("CALLBACKS", api.callbacks.values()), ("FUNCTIONS", api.functions):
        lines += ["", f"{table}: dict[str, tuple[str, list[str]]] = {{", *map(row, functions), "}"]
    return "\n".join(lines) + "\n"


def c_type(api: Interface, each: Parameter) -> str:
    """The interoperable type of a parameter that is passed by value."""
    if each.stars:
        return "type(c_ptr)"
    if each.base in api.callbacks:
        return "type(c_funptr)"
    if each.base == "double":
        return "real(c_double)"
    if kind := api.kind(each):
        return f"integer({kind})"
    sys.exit(f"generate_bindings: '{each.name}' has the unknown type {each.spelling}")


def procedure(
    prefix: str, function: Function, name: str, suffix: str, body: list[str]
) -> list[str]:
    unit = "subroutine" if function.result.spelling == "void" else "function"
    names = ", ".join(each.name for each in function.parameters)
    head = f"{prefix} {unit} {name}({names}) {suffix}".strip()
    return [head, *("  " + line for line in body), f"end {unit}"]


def c_interface(api: Interface, function: Function) -> list[str]:
    """The bind(c) interface of a function or, with its arrays typed, of a callback."""
    is_callback = function.name in api.callbacks
    name = function.name if is_callback else function.name + "_c"
    body = ["import"]
    for each in function.parameters:
        if is_callback and each.stars == 1 and (each.base == "double" or api.kind(each)):
            element = c_type(api, Parameter(each.name, each.base, 0, each.const))
            intent = "in" if each.const else "inout"
            body.append(f"{element}, intent({intent}) :: {each.name}{'' if each.scalar else '(*)'}")
        else:
            body.append(f"{c_type(api, each)}, value :: {each.name}")
    if function.result.spelling != "void":
        body.append(f"{c_type(api, function.result)} :: {name}")
    suffix = "bind(c)" if is_callback else f"bind(c, name='{function.name}')"
    return procedure(
        "pure" if function.result.spelling == "char*" else "", function, name, suffix, body
    )


@dataclass
class Passing:
    """How a wrapper hands one argument to C."""

    declarations: list[str]
    actual: str
    before: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)


def pass_handle(each: Parameter, destroys: bool) -> Passing:
    name, declared = each.name, f"type({each.base})"
    if each.stars == 2 and each.const and not each.scalar and name != "out":
        local = f"type(c_ptr), target :: {name}_c(ubound({name}, 1) + 1)"
        before = f"{name}_c = [{name}%handle, c_null_ptr]"
        return Passing(
            [f"{declared}, intent(in) :: {name}(:)", local], f"c_loc({name}_c)", [before]
        )
    if each.stars == 2:
        return Passing([f"{declared}, intent(out), target :: {name}"], f"c_loc({name}%handle)")
    if destroys:
        reset = f"{name}%handle = c_null_ptr"
        return Passing([f"{declared}, intent(inout) :: {name}"], f"{name}%handle", [], [reset])
    return Passing([f"{declared}, intent(in) :: {name}"], f"{name}%handle")


def pass_optional(api: Interface, each: Parameter) -> Passing:
    """A pointer or a callback: name_p is NULL, or points to the argument or to its copy name_c."""
    name, kind = each.name, api.kind(each)
    intent = "intent(in)" if each.const else "intent(inout)"
    pointer, null, address = "c_ptr", "c_null_ptr", f"c_loc({name})"
    copy_type, copy_in, copy_out = "", "", ""
    if each.spelling in api.callbacks:
        dummy = f"procedure({each.base}), optional :: {name}"
        pointer, null, address = "c_funptr", "c_null_funptr", f"c_funloc({name})"
    elif each.spelling == "void*":
        dummy, address = f"type(c_ptr), intent(in), optional :: {name}", name
    elif each.spelling == "void**":
        dummy = f"type(c_ptr), optional, target :: {name}{'' if each.scalar else '(*)'}"
    elif each.spelling == "double*":
        dummy = (
            f"real(c_double), {intent}, optional, target :: {name}{'' if each.scalar else '(*)'}"
        )
    elif each.spelling == "char*" and each.const:
        dummy = f"character(*), intent(in), optional :: {name}"
        copy_type = f"character(kind=c_char), allocatable, target :: {name}_c(:)"
        copy_in = f"call to_c_text({name}, {name}_c)"
    elif each.spelling == "char**":
        dummy = f"character(:), allocatable, intent(out), optional :: {name}"
        copy_type, copy_in = f"type(c_ptr), target :: {name}_c", f"{name}_c = c_null_ptr"
        copy_out = f"{name} = from_c_text({name}_c)"
    elif kind and each.stars == 1:
        shape, storage = ("", "target") if each.scalar else ("(:)", "allocatable, target")
        dummy = f"integer, {intent}, optional :: {name}{shape}"
        copy_type = f"integer({kind}), {storage} :: {name}_c{shape}"
        copy_in = f"{name}_c = int({name}, {kind})"
        if not each.scalar:  # One spare entry, because an empty array has no address.
            copy_in = (
                f"allocate({name}_c(ubound({name}, 1) + 1), source=[int({name}, {kind}), 0_{kind}])"
            )
        if not each.const:
            part = "" if each.scalar else f"(:ubound({name}, 1))"
            copy_out = f"{name} = narrowed(int({name}_c{part}, c_int64_t))"
    else:
        sys.exit(f"generate_bindings: '{name}' has the unknown type {each.spelling}")
    passing = Passing([dummy, f"type({pointer}) :: {name}_p"], f"{name}_p", [f"{name}_p = {null}"])
    if copy_type:
        passing.declarations.append(copy_type)
        passing.before.append(f"if (present({name})) {copy_in}")
        address = f"c_loc({name}_c)"
    passing.before.append(f"if (present({name})) {name}_p = {address}")
    if copy_out:
        passing.after.append(f"if (present({name})) {copy_out}")
    return passing


def pass_argument(api: Interface, function: Function, each: Parameter) -> Passing:
    if each.base in api.handles:
        return pass_handle(each, function.name == each.base + "_destroy")
    if each.stars or each.base in api.callbacks:
        return pass_optional(api, each)
    if kind := api.kind(each):
        return Passing([f"integer, intent(in) :: {each.name}"], f"int({each.name}, {kind})")
    return Passing([f"{c_type(api, each)}, intent(in) :: {each.name}"], each.name)


def wrapper(api: Interface, function: Function) -> list[str]:
    passings = [pass_argument(api, function, each) for each in function.parameters]
    call = f"{function.name}_c({', '.join(each.actual for each in passings)})"
    result, name = function.result, function.name
    if result.spelling == "void":
        declared, call = "", f"call {call}"
    elif result.spelling == "char*":  # Not of deferred length: gfortran keeps that in a static.
        declared, call = f"character(c_text_length({call}))", f"{name} = from_c_text({call})"
    elif result.base in api.handles:
        declared, call = f"type({result.base})", f"{name}%handle = {call}"
    elif api.kind(result) and not result.stars:
        declared, call = "integer", f"{name} = int({call})"
    else:
        declared, call = c_type(api, result), f"{name} = {call}"
    body = [line for each in passings for line in each.declarations]
    body += [f"{declared} :: {name}"] if declared else []
    body += [line for each in passings for line in each.before]
    body += [call, *(line for each in passings for line in each.after)]
    return procedure("recursive", function, name, "", body)


def fold(line: str) -> str:
    """Continues a long Fortran line at a space."""
    if len(line) <= 100:
        return line
    cut = line.rindex(" ", 0, 98)
    return f"{line[:cut]} &\n{fold(' ' * 8 + line[cut + 1 :])}"


def fortran_module(api: Interface, text: str) -> str:
    marked = re.compile(r"(  ! BEGIN GENERATED (\w+)[^\n]*\n).*?(  ! END GENERATED)", re.DOTALL)
    by_hand = set(re.findall(r"(?:function|subroutine|type ::) (rw_\w+)", marked.sub("", text)))
    declarations = [f"integer, parameter, public :: {k} = {v}" for k, v in api.constants.items()]
    for handle in api.handles:
        declarations.append(f"public :: {handle}")
        if handle not in by_hand:
            declarations += [
                f"type :: {handle}",
                "  type(c_ptr) :: handle = c_null_ptr",
                "end type",
            ]
    declarations += [f"public :: {name}" for name in api.callbacks]
    declarations += [f"public :: {each.name}, {each.name}_c" for each in api.functions]
    for block, group in (
        ("abstract interface", api.callbacks.values()),
        ("interface", api.functions),
    ):
        bodies = ["  " + line for each in group for line in c_interface(api, each)]
        declarations += [block, *bodies, "end interface"]
    generated = [each for each in api.functions if each.name not in by_hand]
    parts = {
        "declarations": declarations,
        "subroutine_forms": subroutine_forms.declarations(),
        "bridges": subroutine_forms.procedures(),
        "procedures": [line for each in generated for line in wrapper(api, each)],
    }
    return marked.sub(
        lambda mark: (
            mark[1] + "".join(fold("  " + line) + "\n" for line in parts[mark[2]]) + mark[3]
        ),
        text,
    )


def main() -> None:
    api = parse_headers()
    fortran = HERE / "fortran/rootward.f90"
    outputs = {
        HERE / "python/rootward/_signatures.py": python_table(api),
        fortran: fortran_module(api, fortran.read_text()),
    }
    stale = [
        path for path, text in outputs.items() if not path.exists() or path.read_text() != text
    ]
    if stale and "--check" in sys.argv:
        sys.exit(f"stale: {', '.join(map(str, stale))}; run capi/generate_bindings.py")
    for path in stale:
        path.write_text(outputs[path])


if __name__ == "__main__":
    main()
