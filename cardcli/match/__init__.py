"""Any game in progress: making its setup, its computer players, and the loop that plays it."""
