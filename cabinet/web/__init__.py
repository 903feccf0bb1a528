"""The web build: `build` makes the site, and `browser` is what runs inside its page."""
