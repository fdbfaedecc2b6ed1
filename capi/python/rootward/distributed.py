"""Problems split across MPI ranks."""

__all__: list[str] = []
