"""Free-knot splines."""

__all__: list[str] = []
