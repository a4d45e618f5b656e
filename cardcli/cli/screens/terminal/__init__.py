"""The screen that redraws in place."""
