"""What is drawn and pressed: the canvas, the page's panel, screens and menus."""
