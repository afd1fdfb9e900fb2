"""The rules in words, as one campaign plays them."""
