"""Describes the machine on which times are taken."""

import os
import platform
import re
from pathlib import Path

from indybench.reports.record import Machine


def describe_machine() -> Machine:
    cpuinfo = Path("/proc/cpuinfo")
    model = cpuinfo.exists() and re.search(r"^model name\s*: (.+)", cpuinfo.read_text("utf-8"), re.MULTILINE)
    return Machine(
        system=platform.system(),
        architecture=platform.machine(),
        processor=model[1] if model else platform.processor(),
        cores=os.cpu_count() or 1,
    )
