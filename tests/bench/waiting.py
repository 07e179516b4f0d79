"""Waiting for another process to get somewhere, however busy the machine is."""

import time

import pytest


def wait_until(condition):
    for _ in range(12_000):
        if condition():
            return
        time.sleep(0.02)
    pytest.fail("it never happened")
