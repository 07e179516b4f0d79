"""Decides when to collect.

In a repeatable VM no count may depend on when collections happen, so those that the VM starts for itself
leave weak references alone. Those are cleared each time the program has allocated an eighth of the heap.
"""

from libc.string cimport memset

from indybench.core.memory.collector cimport collect_all, collect_young
from indybench.core.memory.heap cimport HEAP_START, new_cell, release, vm
from indybench.core.memory.layout cimport SOFT, STRONG, WEAK, Strength, bump, has_room
from indybench.core.runtime.counters cimport count_allocation, spend
from indybench.core.runtime.escapes cimport before_allocation, expect_object, watch_stores
from indybench.core.runtime.loading cimport boot_class
from indybench.core.runtime.model cimport Ref, wrap
from indybench.core.runtime.objects cimport new_object
from indybench.core.runtime.roots cimport frame_roots
from indybench.core.runtime.stack cimport fill_in_stack_trace
from indybench.core.runtime.threads cimport block, let_services_finish, running, wake
from indybench.core.runtime.tracer cimport place_of_allocation

cdef enum:
    MIN_NURSERY = 4 << 20
    MAX_NURSERY = 64 << 20
    CHUNK = 32 << 10  # zeroed at a time, so that it is in the cache when it is used
    FIRST_FULL_COLLECTION = 16 << 20
    COLLECTION_PRICE = 1_000_000  # of a System.gc(), in bytecodes of the budget
    TRACED_ERRORS = 4
    POISON = 0xA5
    STRESS_GAP = 32 * 8

EMERGENCY_BYTES = 1 << 20  # beyond the limit, for the few OutOfMemoryErrors that are made

cdef u64 limit, nursery = MIN_NURSERY, next_full = FIRST_FULL_COLLECTION
cdef char* untouched  # memory from here on has never been written, so it is zero
cdef Strength routinely_cleared
cdef u64 next_clearing, concealed_since  # points in allocated()
cdef bint concealed, reporting_exhaustion, stressed
cdef u64 stress_gap, stress_count
cdef Word* pending
cdef list reference_handlers = []
cdef dict last_errors = {}  # by message
cdef int errors_made


def configure(u64 heap_bytes, bint repeatable):
    global limit, routinely_cleared, pending, untouched
    limit, routinely_cleared = heap_bytes, STRONG if repeatable else WEAK
    pending, untouched = new_cell(0), vm.top
    postpone_clearing()


cpdef postpone_clearing():
    global next_clearing
    next_clearing, vm.limit = allocated() + limit // 8, vm.top


cdef void conceal_allocation(bint on) noexcept:
    """What concealed work allocates does not bring the next clearing nearer."""
    global concealed, concealed_since, next_clearing
    if not on:
        next_clearing += allocated() - concealed_since
    concealed, concealed_since, vm.limit = on, allocated(), vm.top


cdef inline u64 allocated() noexcept:
    return used() + vm.reclaimed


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
    spend(0)  # a loop of huge allocations would take long to reach the next poll
    watch_stores(False)
    cdef bint clears = routinely_cleared == STRONG and not concealed
    if clears and allocated() + size > next_clearing:
        collect_fully(WEAK)
        postpone_clearing()
    if traced and used() + size <= limit:
        before_allocation(size)
    elif stressed:
        collect_for_stress()
    elif vm.top + size > vm.young_start + nursery or used() + size > limit:
        collect_nursery()
        if used() + size > min(next_full, limit):
            collect_fully(routinely_cleared)
    if used() + size > limit:
        make_last_effort(size)
    watch_stores(vm.tracing)
    if traced:
        expect_object(size, place_of_allocation())
    cdef bint near_limit = used() + size + CHUNK > limit
    near_limit |= clears and allocated() + size + CHUNK > next_clearing
    cdef char* end = vm.top + size + (0 if stressed or vm.tracing or near_limit else CHUNK)
    if vm.limit < min(end, untouched):
        memset(vm.limit, 0, min(end, untouched) - vm.limit)
    vm.limit, untouched = end, max(end, untouched)
    return 0


cdef int collect_nursery() except -1:
    """A small nursery stays in the cache. A large one gives objects time to die."""
    global nursery
    cdef char* start = vm.young_start
    collect_young(frame_roots(), 0, True)
    cdef u64 survivors = vm.top - start
    if survivors > nursery // 4:
        nursery = min(2 * nursery, used() // 2, <u64>MAX_NURSERY)
    elif survivors < nursery // 32:
        nursery //= 2
    nursery = max(nursery, <u64>MIN_NURSERY)
    return 0


cdef int make_last_effort(u64 size) except -1:
    if reporting_exhaustion:
        return 0
    for _ in range(3 if size <= limit else 0):  # finalizers and cleaners may let go of more
        watch_stores(False)
        collect_fully(SOFT)
        # Without some slack, a nearly full heap would be collected whole for every few objects.
        if used() + size + limit // 100 <= limit:
            return 0
        let_services_finish()
    watch_stores(vm.tracing)
    raise out_of_memory("Java heap space")


cdef JavaError out_of_memory(str message):
    """As on HotSpot, no constructor runs, and after the first few the errors are shared and have no trace."""
    global reporting_exhaustion, errors_made
    cdef Ref error = last_errors.get(message)
    if error is None or errors_made <= TRACED_ERRORS:
        reporting_exhaustion = True
        error = last_errors[message] = new_object(boot_class("java/lang/OutOfMemoryError"))
        error["detailMessage"] = message
        errors_made += 1
        if errors_made <= TRACED_ERRORS:
            fill_in_stack_trace(error)
        reporting_exhaustion = False
    return JavaError(error)


cdef int collect_fully(Strength clear_from) except -1:
    global next_full, stress_gap
    stress_gap = 0
    collect_all(frame_roots(), clear_from, pending)
    next_full = max(2 * used(), <u64>FIRST_FULL_COLLECTION)
    cdef char* unneeded = <char*>vm + HEAP_START + next_full + nursery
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
    spend(COLLECTION_PRICE)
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
