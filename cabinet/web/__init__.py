"""The web build: `build` makes the page and the app, and `browser` is what runs inside them."""
