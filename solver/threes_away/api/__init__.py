"""A public function for each command. Each checks its input, does the work and gives a result."""
