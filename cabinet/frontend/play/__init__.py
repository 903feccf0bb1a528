"""A game: the title, play and its pause, the result, the main menu and the kiosk."""
