"""Verifies bytecode (JVMS 4.9 and 4.10). Start at `verification.pyx`."""
