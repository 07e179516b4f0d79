"""Follows each object made during a trace, to see whether it escapes and how much is live.

An object escapes when it becomes reachable from one that is not followed, or that has escaped itself. To
see every store, the write barrier is set to take all slots for old and all objects for young. The tracer
reads and empties the remembered set after each bytecode, and puts its real entries back for collections.
"""

from indybench.core.memory.collector cimport Watched, collect_young, forget_watched, watch, watched
from indybench.core.memory.collector cimport watched_bytes, watched_count
from indybench.core.memory.heap cimport CODES_START, Slots, vm
from indybench.core.memory.layout cimport ARRAY_BASE, Shape, address, header, reference_at, shape_of
from indybench.core.memory.layout cimport store_reference, u32, word_of
from indybench.core.runtime.model cimport class_at
from indybench.core.runtime.roots cimport frame_roots

cdef dict accounts = {}  # by place and class: objects, bytes and escaping bytes
cdef set old_slots = set()
cdef bint watching
cdef Word young
cdef tuple expected_place
cdef Word expected
cdef u64 expected_size, allocated, root_count


cdef int begin_block() except -1:
    global allocated, root_count
    forget_watched()
    collect_young(frame_roots(), 0, True)
    allocated = root_count = 0
    return 0


cdef int watch_stores(bint enabled) except -1:
    global watching, young
    cdef size_t slot
    if enabled and not watching:
        watching, young = True, vm.young
        vm.young, vm.young_start, vm.limit = 1, <char*><size_t>-1, vm.top  # and every allocation traps
    elif watching and not enabled:
        catch_up()
        watching, vm.young, vm.young_start = False, young, address(vm, young)
        for slot in old_slots:
            store_reference(vm, <Word*>slot, (<Word*>slot)[0])
        old_slots.clear()
    return 0


cdef int catch_up() except -1:
    """Takes in what has been made and stored since the last call."""
    global expected
    cdef Word* slot
    cdef Watched* holder
    cdef list account
    if expected:
        account = account_for(expected_place, class_at(header(vm, expected).shape), expected_size)
        watch(Watched(expected, False, expected_size, <void*>account))
        expected = 0
    while vm.remembered_end > vm.remembered:
        vm.remembered_end -= 1
        slot = vm.remembered_end[0]
        vm.remembered_bits[(slot - <Word*>vm) >> 6] = 0
        if <char*>slot < address(vm, young):
            old_slots.add(<size_t>slot)
        if <char*>slot >= <char*>vm + CODES_START:  # a root cell is only the VM's own grip on an object
            holder = find(word_of(vm, slot))
            if holder == NULL or holder.escaped:
                escape(slot[0])
    return 0


cdef list account_for(tuple place, cls, u64 size):
    cdef list account = accounts.setdefault((*place, cls), [0, 0, 0])
    account[0] += 1
    account[1] += size
    return account


cdef Watched* find(Word word) noexcept:
    """The followed object that a word of the heap belongs to. They are in order of address."""
    cdef size_t low = 0, high = watched_count, middle
    while low < high:
        middle = (low + high) // 2
        if word < watched[middle].ref:
            high = middle
        elif word >= watched[middle].ref + (watched[middle].size >> 3):
            low = middle + 1
        else:
            return watched + middle
    return NULL


cdef int escape(Word ref) except -1:
    cdef Watched* object = find(ref)
    cdef Shape* shape
    cdef u32 k
    if object == NULL or object.escaped:
        return 0
    cdef list reached = [ref]
    while reached:
        ref = reached.pop()
        object = find(ref)
        if object != NULL and not object.escaped:
            object.escaped, shape = True, shape_of(vm, ref)
            (<list>object.account)[2] += object.size
            for k in range(<u32>header(vm, ref).length if shape.holds_references else 0):
                reached.append(reference_at(vm, ref, ARRAY_BASE)[k])
            for k in range(shape.reference_count):
                reached.append(reference_at(vm, ref, shape.references[k])[0])
    return 0


cdef int before_allocation(u64 size) except -1:
    """Collects, to learn what is live, whenever that could be a new peak by more than a small margin."""
    global peak_live_bytes, allocated, root_count
    cdef Slots* roots
    allocated += size
    if watched_bytes + size > peak_live_bytes + max(peak_live_bytes >> 4, allocated >> 16, root_count >> 1):
        roots = frame_roots()
        root_count = roots.count + (vm.remembered_end - vm.remembered)
        collect_young(roots, 0, False)
        peak_live_bytes = max(peak_live_bytes, watched_bytes + size)
    return 0


cdef int expect_object(u64 size, tuple place) except -1:
    """The next allocation, whose class is known only once it is made."""
    global expected, expected_size, expected_place
    expected, expected_size, expected_place = word_of(vm, vm.top), size, place
    return 0


cdef dict take_accounts():
    global accounts, peak_live_bytes
    forget_watched()
    taken, accounts, peak_live_bytes = accounts, {}, 0
    return taken
