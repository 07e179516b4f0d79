"""Work, as the gate compares it between two entries."""

from fractions import Fraction

from msgspec import structs

from indybench.reports.baseline import Entry
from indybench.reports.limits import Limit
from indybench.reports.metrics import weigh


def of_both(before: Entry, after: Entry) -> tuple[Fraction, Fraction]:
    """Per operation."""
    old, new = (each.traced and each.traced.get("handle_bytecodes") for each in (before, after))
    if not (isinstance(old, int) and isinstance(new, int)):
        if before.adapter_bytecodes == after.adapter_bytecodes:
            old = new = old or new or 0
        else:  # only a trace can clear an adapter
            old, new = before.adapter_bytecodes, after.adapter_bytecodes
    return _of(before, old), _of(after, new)


def rose_only_by_calls(before: Entry, after: Entry, limit: Limit) -> bool:
    """Whether there are more calls and no more computing, as when a method is extracted.

    The limit's absolute part is not granted again, or a small new callee would always pass.
    """
    if before.glue_bytecodes is None or after.glue_bytecodes is None:
        return False
    old, new = of_both(before, after)
    old -= Fraction(before.glue_bytecodes, before.plan.operations)
    new -= Fraction(after.glue_bytecodes, after.plan.operations)
    margin = structs.replace(limit, absolute=0).margin(old) or 0
    return after.figures()["calls"] > before.figures().get("calls", 0) and new - old <= max(margin, 0)


def _of(entry: Entry, handle_bytecodes: int) -> Fraction:
    return weigh(entry.bytecodes, handle_bytecodes, entry.copied_bytes) / entry.plan.operations
