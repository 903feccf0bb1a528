"""Each file format once, as text in and text out. Only `files` touches the disk."""
