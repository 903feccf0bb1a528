"""The screens. One is on top at a time: it takes the presses, updates and draws."""
