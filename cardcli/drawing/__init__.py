"""Text as people read it: words, pictures and charts."""
