"""Linear systems."""

__all__: list[str] = []
