"""This package builds the text that people read: words, pictures and charts. It prints nothing."""
