"""SVG and HTML for tiles, dice, tricks and tables."""
