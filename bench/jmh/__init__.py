"""Times benchmarks on HotSpot, with JMH's own generator and runner."""
