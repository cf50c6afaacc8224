"""The pages on which a club types in the card that it owns."""
