"""This package lets guests join a hosted table in a browser. Start with `invitation.py`, and then `phone.py`."""
