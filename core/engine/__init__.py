"""Translation to register code, its execution, and the counters."""
