"""This package learns from games that are over: it reviews them, ranks their scores, and simulates many more."""
