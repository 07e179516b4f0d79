"""The entry point of the `indybench` command."""

import signal
import sys
from typing import NoReturn


def main() -> NoReturn:
    # `exec` competes with `java` on start-up time, so it does not wait for click to load.
    if sys.argv[1:2] == ["exec"]:
        from indybench.bench.launcher import launch

        launch(sys.argv[2:])

    for number in (signal.SIGTERM, signal.SIGHUP):  # these then save and tidy up, as Ctrl-C does
        if signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler)
    try:
        from indybench.bench.commands import command_line
    except KeyboardInterrupt:
        sys.exit(2)

    command_line.main(prog_name="indybench")
