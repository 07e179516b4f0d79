"""The VM's speed rests on the C compiler turning each handler's last call into a jump."""

import re
import subprocess

import pytest

from indybench.core.engine.handlers import calls, misses, table

INDIRECT_CALL = re.compile(r"\bcallq?\s+\*|\bblr\b")
INDIRECT_JUMP = re.compile(r"\bjmpq?\s+\*|\bbr\b")


@pytest.mark.parametrize(
    ("module", "handlers"),
    [(table, r"table_run_\w+"), (calls, r"calls_(call|return)_\w+"), (misses, r"misses_\w+")],
)
def test_handlers_jump_to_the_next(module, handlers):
    listing = subprocess.run(
        ["objdump", "-d", module.__file__], capture_output=True, text=True, check=True
    ).stdout
    bodies = {
        match[1]: match[2]
        for match in re.finditer(r"<_*pyx_f_(\w+)>:\n(.*?)\n\n", listing, re.DOTALL)
        if re.search(rf"{handlers}$", match[1])
    }
    assert any(INDIRECT_JUMP.search(body) for body in bodies.values())
    assert [name for name, body in bodies.items() if INDIRECT_CALL.search(body)] == []
