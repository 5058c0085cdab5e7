"""Teaching: grades, cards, explanations and reviews."""
