"""The one exception that this package raises for bad input."""


class ReportError(Exception):
    """A file cannot be read, written or used. The message names it and is fit to show as it is."""
