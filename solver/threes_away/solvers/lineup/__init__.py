"""The pot game among named players, each with a strategy."""
