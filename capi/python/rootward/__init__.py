"""Nonlinear equations, least squares and minimisation."""

# ruff: noqa: F403
from . import knots as knots
from . import pde as pde
from ._library import UnsupportedError as UnsupportedError
from ._library import function as _function
from .batch import *
from .blocks import *
from .certificates import *
from .distributed import *
from .eigen import *
from .fitting import *
from .linear import *
from .minimization import *
from .multilevel import *
from .networks import *
from .options import *
from .problem import *
from .quadratic import *
from .result import *
from .roots import *
from .solver import *

__version__: str = _function("rw_version")().decode()
