"""The Settings page, and the Controls page under it."""
