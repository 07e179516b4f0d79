"""The built-in suite, as Java sources."""
