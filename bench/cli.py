"""The entry point of the `indybench` command."""

import sys
from typing import NoReturn


def main() -> NoReturn:
    # `exec` competes with `java` on start-up time, so it does not wait for click to load.
    if sys.argv[1:2] == ["exec"]:
        from indybench.bench.launcher import launch

        launch(sys.argv[2:])

    from indybench.bench.commands import command_line

    command_line.main(prog_name="indybench")
