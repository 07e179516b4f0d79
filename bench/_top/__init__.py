"""Exact, repeatable counts of what closures and calls cost on the JVM."""
