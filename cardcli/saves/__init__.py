"""Records: their format, writing them as a game is played, and finding them."""
