"""Partial differential equations by collocation."""

__all__: list[str] = []
