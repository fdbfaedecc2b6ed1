"""Quadratic systems."""

__all__: list[str] = []
