"""Parameter studies. They need the extra `study`, and a Dask cluster the extra `cluster`."""

__all__: list[str] = []
