"""Work, as the gate compares it between two entries."""

from fractions import Fraction

from msgspec import structs

from indybench.reports.baseline import Entry
from indybench.reports.limits import Limit
from indybench.reports.metrics import weigh

_LEAST_COMPUTING = Fraction(1, 10)
"""Real work is mostly glue too, but more than this part of it computes."""


def of_both(before: Entry, after: Entry) -> tuple[Fraction, Fraction]:
    """Per operation."""
    old, new = (each.traced and each.traced.get("handle_bytecodes") for each in (before, after))
    if not (isinstance(old, int) and isinstance(new, int)):
        if before.adapter_bytecodes == after.adapter_bytecodes:
            old = new = old or new or 0
        else:  # only a trace can clear an adapter
            old, new = before.adapter_bytecodes, after.adapter_bytecodes
    return _of(before, old), _of(after, new)


def rose_only_by_glue(before: Entry, after: Entry, limit: Limit) -> bool:
    """Whether no more is computed, as when a method or a variable is extracted, or Kotlin inlines a lambda.

    An extracted method holds a call or some computing. New calls beyond one for each are layers of wrappers.
    The limit's absolute part is not granted again, or a small new callee would always pass.
    """
    if before.glue_bytecodes is None or after.glue_bytecodes is None:
        return False
    old, new = of_both(before, after)
    computing = old - Fraction(before.glue_bytecodes, before.plan.operations)
    added = new - Fraction(after.glue_bytecodes, after.plan.operations) - computing
    margin = min(structs.replace(limit, absolute=0).margin(computing) or 0, (new - old) * _LEAST_COMPUTING)
    old_calls, new_calls = (each.figures().get("calls", 0) for each in (before, after))
    return added <= max(margin, 0) and new_calls - old_calls <= old_calls + computing


def _of(entry: Entry, handle_bytecodes: int) -> Fraction:
    return weigh(entry.bytecodes, handle_bytecodes, entry.copied_bytes) / entry.plan.operations
