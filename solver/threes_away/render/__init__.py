"""Format results as text, documents and plots. This code is shared by all the commands."""
