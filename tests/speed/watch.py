"""Runs a command, then prints its milliseconds and its peak resident megabytes to standard error."""

import os
import sys
import time

start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
megabytes = usage.ru_maxrss / 1024
print(f"\n{(time.perf_counter() - start) * 1e3} {megabytes}", file=sys.stderr)
sys.exit(status != 0)
