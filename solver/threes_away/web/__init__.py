"""The JavaScript for the web page and the exported module, and the Python that bundles it."""
