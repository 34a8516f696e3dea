"""Mathematics, with no game and no picture."""
