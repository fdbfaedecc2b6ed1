"""For generate_bindings.py: Fortran subroutines as callbacks, with and without a context.

Each callback gets two abstract interfaces, a component in each of the two types that list a
problem's subroutines, and a bind(c) bridge that calls whichever of the two is set.
"""

import re

# Component: its sizes, inputs and output, in the order of the C callback. Then iflag on entry,
# which is MINPACK's: 1 asks for values and 2 for derivatives.
FORMS = {
    "residual": ("m, n", "x(n)", "f(m)", 1),
    "jacobian": ("m, n", "x(n)", "jac(m, n)", 2),
    "band": ("n, lower, upper", "x(n)", "band(lower + upper + 1, n)", 2),
    "product": ("m, n", "x(n), v(n)", "jv(m)", 2),
    "transposed_product": ("m, n", "x(n), v(m)", "jtv(n)", 2),
    "gram": ("m, n", "x(n)", "gram(min(m, n), min(m, n))", 2),
    "preconditioner_setup": ("n", "x(n), f(n)", "", 2),
    "preconditioner": ("n", "rhs(n)", "solution(n)", 2),
    "objective": ("n", "x(n)", "value", 1),
    "gradient": ("n", "x(n)", "g(n)", 2),
    "hessian": ("n", "x(n)", "h(n, n)", 2),
    "hessian_product": ("n", "x(n), v(n)", "hv(n)", 2),
    "third_derivative": ("n", "x(n), v(n)", "tvv(n)", 2),
}

INTERFACE = """\
  subroutine rw_{name}{form}_subroutine({sizes}, {arrays}, iflag{context})
    import
    integer, intent(in) :: {sizes}
    real(c_double), intent(in) :: {inputs}
    real(c_double), intent(out) :: {output}
    integer, intent(inout) :: iflag
    class(*), intent(inout) :: {context_name}
  end subroutine"""

BRIDGE = """\
recursive function {name}_bridge({sizes}, {arrays}, user) bind(c, name='') result(code)
  integer(c_int64_t), value :: {sizes}
  real(c_double), intent(in) :: {inputs}
  real(c_double), intent(inout) :: {output}
  type(c_ptr), value :: user
  integer(c_int32_t) :: code
  type(bridge), pointer :: to
  integer :: iflag
  call c_f_pointer(user, to)
  iflag = {iflag}
  if (associated(to%plain%{name})) then
    call to%plain%{name}({narrow_sizes}, {arrays}, iflag)
  else
    call to%contextual%{name}({narrow_sizes}, {arrays}, iflag, to%context)
  end if
  code = return_code(iflag)
end function

function {name}_pointer(to) result(address)
  type(bridge), intent(in) :: to
  type(c_funptr) :: address
  address = c_null_funptr
  if (associated(to%plain%{name}) .or. associated(to%contextual%{name})) then
    address = c_funloc({name}_bridge)
  end if
end function"""


def fill(template: str, name: str, form: str = "") -> list[str]:
    """The template's lines for one callback, less the declarations that it leaves empty."""
    sizes, inputs, output, iflag = FORMS[name]
    text = template.format(
        name=name,
        form=form,
        sizes=sizes,
        narrow_sizes=re.sub(r"\w+", r"int(\g<0>)", sizes),
        inputs=inputs,
        output=output,
        arrays=re.sub(r"\(.*", "", re.sub(r"\(\w\)", "", f"{inputs}, {output}")).rstrip(", "),
        iflag=iflag,
        context=", context" if form else "",
        context_name="context" if form else "",
    )
    return [line for line in text.split("\n") if not line.endswith(":: ")]


def declarations() -> list[str]:
    lines = []
    for form in "", "_context":
        lines += [f"public :: rw_{name}{form}_subroutine" for name in FORMS]
        lines.append("abstract interface")
        lines += [line for name in FORMS for line in fill(INTERFACE, name, form)]
        lines += ["end interface", f"type, extends(rw_callbacks), public :: rw{form}_subroutines"]
        component = "  procedure(rw_{0}{1}_subroutine), pointer, nopass :: {0} => null()"
        lines += [*(component.format(name, form) for name in FORMS), "end type"]
    return lines


def procedures() -> list[str]:
    return [line for name in FORMS for line in fill(BRIDGE, name) if line]
