"""Text, documents and plots. Nothing here knows of any one command."""
