"""The lists of what is saved: games, top tens, practice and marks."""
