"""The text sources of resources.pyxres. `python -m cabinet.art` builds it from them."""
