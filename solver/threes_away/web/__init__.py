"""The page and the exported module in JavaScript, and the Python that packs them."""
