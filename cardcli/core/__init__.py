"""What a game is, and the pieces that games are made of."""
