"""Decides when to collect.

In a repeatable VM no count may depend on when collections happen, so those that the VM starts for itself
leave weak references alone unless the heap is full.
"""

from libc.string cimport memset

from indybench.core.memory.collector cimport collect_all, collect_young
from indybench.core.memory.heap cimport HEAP_START, new_cell, release, vm
from indybench.core.memory.layout cimport SOFT, STRONG, WEAK, Strength, bump, has_room
from indybench.core.runtime.counters cimport count_allocation
from indybench.core.runtime.escapes cimport before_allocation, expect_object, watch_stores
from indybench.core.runtime.model cimport wrap
from indybench.core.runtime.objects cimport throwable
from indybench.core.runtime.roots cimport frame_roots
from indybench.core.runtime.threads cimport block, running, wake
from indybench.core.runtime.tracer cimport place_of_allocation

from indybench.core.errors import VmError

cdef enum:
    NURSERY = 4 << 20
    CHUNK = 32 << 10  # zeroed at a time, so that it is in the cache when it is used
    FIRST_FULL_COLLECTION = 16 << 20
    POISON = 0xA5
    STRESS_GAP = 32 * 8

EMERGENCY_BYTES = 1 << 20  # beyond the limit, for making an OutOfMemoryError

cdef u64 limit, next_full = FIRST_FULL_COLLECTION
cdef char* untouched  # memory from here on has never been written, so it is zero
cdef Strength routinely_cleared
cdef bint reporting_exhaustion, stressed
cdef u64 stress_gap, stress_count
cdef Word* pending
cdef list reference_handlers = []


def configure(u64 heap_bytes, bint repeatable):
    global limit, routinely_cleared, pending, untouched
    limit, routinely_cleared = heap_bytes, STRONG if repeatable else WEAK
    pending, untouched = new_cell(0), vm.top


def collect_at_every_allocation():
    global stressed
    stressed, vm.limit = True, vm.top


cdef inline u64 used() noexcept:
    return vm.top - <char*>vm - HEAP_START


def used_bytes():
    return used()


cdef int make_room(u64 size) except -1:
    global untouched
    cdef bint traced = vm.tracing and vm.frame.ip != NULL
    watch_stores(False)
    if traced and used() + size <= limit:
        before_allocation(size)
    elif stressed:
        collect_for_stress()
    elif vm.top + size > vm.young_start + NURSERY or used() + size > limit:
        collect_young(frame_roots(), 0, True)
        if used() + size > min(next_full, limit):
            collect_fully(routinely_cleared)
    if used() + size > limit:
        make_last_effort(size)
    watch_stores(vm.tracing)
    if traced:
        expect_object(size, place_of_allocation())
    cdef char* end = vm.top + size + (0 if stressed or vm.tracing or used() + size + CHUNK > limit else CHUNK)
    if vm.limit < min(end, untouched):
        memset(vm.limit, 0, min(end, untouched) - vm.limit)
    vm.limit, untouched = end, max(end, untouched)
    return 0


cdef int make_last_effort(u64 size) except -1:
    global reporting_exhaustion
    if reporting_exhaustion:
        if used() + size > limit + <u64>EMERGENCY_BYTES:
            raise VmError("the Java heap is full, and the program keeps the errors that say so")
        return 0
    if size <= limit:
        collect_fully(SOFT)
    # Without some slack, a nearly full heap would be collected whole for every few objects.
    if used() + size + limit // 100 <= limit:
        return 0
    reporting_exhaustion = True
    watch_stores(vm.tracing)
    try:
        raise throwable("java/lang/OutOfMemoryError", "Java heap space")
    finally:
        reporting_exhaustion = False


cdef int collect_fully(Strength clear_from) except -1:
    global next_full, stress_gap
    stress_gap = 0
    collect_all(frame_roots(), clear_from, pending)
    next_full = max(2 * used(), <u64>FIRST_FULL_COLLECTION)
    cdef char* unneeded = <char*>vm + HEAP_START + next_full + NURSERY
    if unneeded < untouched:
        release(unneeded, untouched - unneeded)
    while pending[0] and reference_handlers:
        wake(reference_handlers.pop())
    return 0


cdef int collect_for_stress() except -1:
    """Slides the young objects down a word each time, through a gap left for that, and spoils the rest."""
    global stress_gap, stress_count, untouched
    cdef char* old_top = vm.top
    stress_count += 1
    if stress_count % 4096 == 0:
        collect_fully(STRONG)
    else:
        stress_gap = stress_gap - 8 if stress_gap and vm.top > vm.young_start else 0
        collect_young(frame_roots(), stress_gap, not stress_gap)
    if vm.top < old_top:
        memset(vm.top, POISON, old_top - vm.top)
    if not stress_gap:
        stress_gap = STRESS_GAP
        vm.top = vm.limit = vm.top + STRESS_GAP
    return 0


def collect():
    watch_stores(False)
    collect_fully(WEAK)
    watch_stores(vm.tracing)


cdef Word allocate(Word shape, u64 size) except 0:
    if not has_room(vm, size):
        make_room(size)
    count_allocation(size)
    return bump(vm, shape, size)


def take_pending_references():
    first = wrap(pending[0])
    pending[0] = 0
    return first


def has_pending_references():
    return pending[0] != 0


def wait_for_pending_references():
    while not pending[0]:
        reference_handlers.append(running())
        block()
