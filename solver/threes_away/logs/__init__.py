"""Game logs and score sheets, read as people keep them, and written. See docs/logs.md."""
