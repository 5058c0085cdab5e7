"""The pot game among perfect players, who are counted and not named."""
