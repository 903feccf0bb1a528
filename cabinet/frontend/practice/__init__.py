"""Practice: any game or level on a board of its own, to watch, rewind and play on from."""
