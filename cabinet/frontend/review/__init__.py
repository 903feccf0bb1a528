"""The review's screens: Try it, a game's deaths and levels, and Progress."""
