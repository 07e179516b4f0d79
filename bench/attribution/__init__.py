"""Turns what the VM counted and traced into sites, causes and call stacks."""
