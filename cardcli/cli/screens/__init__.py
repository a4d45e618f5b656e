"""Where a sitting is shown: in whole lines, or redrawn on a terminal."""
