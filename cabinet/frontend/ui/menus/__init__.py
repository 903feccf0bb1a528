"""What is in the menu, a module for each page and the pages under it."""
