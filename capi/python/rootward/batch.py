"""Many independent solves in one call."""

__all__: list[str] = []
