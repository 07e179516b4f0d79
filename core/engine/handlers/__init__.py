"""One C function for each register instruction."""
