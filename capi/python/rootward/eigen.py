"""Eigenpairs of a symmetric matrix."""

__all__: list[str] = []
