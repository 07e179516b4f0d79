"""Classes, objects and threads."""
