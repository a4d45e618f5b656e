"""What is learnt from games that are over: reviews, high scores and simulations."""
