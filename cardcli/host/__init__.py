"""A game that guests join over ssh: the room in which it is played, and the way in."""
