"""This package deals with the operating system: files, folders, signals, threads and processes."""
