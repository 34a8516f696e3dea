"""The exercises, and what a teacher makes of them."""
