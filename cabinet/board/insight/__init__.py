"""Why the ghosts move as they do, worked out on request. `cabinet.explain` is the public face."""
