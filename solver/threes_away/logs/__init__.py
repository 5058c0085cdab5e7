"""Game logs: reading them as people keep them, and writing them. docs/formats.md has the rules."""
