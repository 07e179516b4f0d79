"""The exception that this package raises for bad input and missing tools."""


class BenchError(Exception):
    """A run cannot start or go on. The message names the cause and is fit to show as it is."""
