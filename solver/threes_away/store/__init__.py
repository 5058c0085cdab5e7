"""Save and load solutions as files, called tables. This package uses only the standard library."""
