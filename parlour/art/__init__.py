"""Pictures of cards, composed from sprites."""
