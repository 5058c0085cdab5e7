"""Presentation: text, plots, exports and the web page."""
