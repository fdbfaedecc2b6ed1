"""Multilayer perceptrons."""

__all__: list[str] = []
