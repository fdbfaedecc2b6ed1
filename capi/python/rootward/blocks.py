"""Minimisation by blocks of variables."""

from typing import Any

from .problem import Problem

__all__: list[str] = []


def attach_blocks(problem: Problem, blocks: Any) -> None:
    """Splits a problem, not yet frozen, by lists of indices or by a block number per variable."""
    raise NotImplementedError("blocks")
