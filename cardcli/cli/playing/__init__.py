"""This package plays games at one screen, or over a pipe."""
