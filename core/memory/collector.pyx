"""A precise, generational, sliding collector.

One algorithm serves both generations. It marks every word of each live object above a floor, and slides
those objects down in order; an object's new place is the number of marked words before it. A young
collection puts the floor at the young objects and takes the remembered slots as roots. Survivors are old.
"""

from libc.string cimport memmove, memset

from indybench.core.memory.heap cimport CELLS_START, HEAP_START, append, cells_end, heap_capacity
from indybench.core.memory.heap cimport pinned_slots, reserve, vm as machine
from indybench.core.memory.layout cimport ARRAY_BASE, FINAL, PHANTOM, STRONG, WEAK, Machine, Shape
from indybench.core.memory.layout cimport address
from indybench.core.memory.layout cimport header, reference_at, shape_of, size_of, u32, word_of

cdef extern from *:
    int popcount "__builtin_popcountll"(u64) noexcept nogil
    int trailing_zeros "__builtin_ctzll"(u64) noexcept nogil
    void prefetch "__builtin_prefetch"(void*) noexcept nogil

cdef enum:
    LINE = 64  # bytes in a cache line
    QUEUE = 32  # objects fetched ahead of their marking
    LOOKAHEAD = 16  # blocks fetched ahead of their sliding

ctypedef void (*Visitor)(Word* slot) noexcept nogil

cdef Machine* vm  # a copy: reaching another module's variable takes a second load
cdef u64* marks  # a bit for each word above the floor; all clear between collections
cdef Word* destinations  # of the first marked word in each block of 64
cdef Word* unscanned  # a stack of marked objects
cdef size_t unscanned_count
cdef Word floor
cdef Strength weakest_kept
cdef Slots discovered  # references whose referent was not followed


cdef int collect_young(Slots* frames, u64 gap, bint promoting) except -1:
    """The survivors start `gap` bytes above the floor."""
    begin(machine.young, PHANTOM)
    visit_young_roots(frames, mark)
    drain()
    plan(floor + (gap >> 3))
    visit_young_roots(frames, forward)
    slide()
    if promoting:
        promote()
    return 0


cdef int collect_all(Slots* frames, Strength clear_from, Word* pending) except -1:
    """Puts the references it clears, of `clear_from` and weaker (STRONG: none), on the list in `pending`."""
    begin(HEAP_START >> 3, PHANTOM if clear_from == STRONG else <Strength>(clear_from - 1))
    visit_all_roots(frames, mark)
    drain()
    clear(WEAK, pending)
    keep_for_finalizers(pending)
    clear(PHANTOM, pending)
    discovered.count = 0
    plan(floor)
    visit_all_roots(frames, forward)
    slide()
    promote()
    return 0


cdef int watch(Watched newest) except -1:
    global watched, watched_count, watched_bytes
    if watched == NULL:
        watched = <Watched*>reserve(heap_capacity // ARRAY_BASE * sizeof(Watched))
    watched[watched_count] = newest
    watched_count += 1
    watched_bytes += newest.size
    return 0


cdef void forget_watched() noexcept:
    global watched_count, watched_bytes
    watched_count = watched_bytes = 0


cdef int begin(Word lowest, Strength kept) except -1:
    global vm, marks, destinations, unscanned, floor, weakest_kept
    vm = machine
    if marks == NULL:
        marks = <u64*>reserve(heap_capacity // 64 + 16)
        destinations = <Word*>reserve(heap_capacity // 128 + 16)
        unscanned = <Word*>reserve(heap_capacity // 4 + 16)
    floor, weakest_kept = lowest, kept
    return 0


cdef inline void visit_slots(Word** slots, size_t count, Visitor visit) noexcept nogil:
    cdef size_t k
    for k in range(count):
        visit(slots[k])


cdef void visit_young_roots(Slots* frames, Visitor visit) noexcept nogil:
    visit_slots(frames.items, frames.count, visit)
    visit_slots(vm.remembered, vm.remembered_end - vm.remembered, visit)


cdef void visit_all_roots(Slots* frames, Visitor visit) noexcept nogil:
    cdef Word* cell = <Word*>(<char*>vm + CELLS_START)
    visit_slots(frames.items, frames.count, visit)
    visit_slots(pinned_slots.items, pinned_slots.count, visit)
    while cell < cells_end:
        visit(cell)
        cell += 1


cdef inline void visit_fields(Word ref, Shape* shape, Visitor visit) noexcept nogil:
    cdef u64 k
    if shape.holds_references:
        for k in range(<u64>header(vm, ref).length):
            visit(reference_at(vm, ref, ARRAY_BASE) + k)
    else:
        for k in range(shape.reference_count):
            visit(reference_at(vm, ref, shape.references[k]))


cdef inline bint is_dead(Word ref) noexcept nogil:
    return ref >= floor and not marks[(ref - floor) >> 6] >> ((ref - floor) & 63) & 1


cdef inline void mark(Word* slot) noexcept nogil:
    global unscanned_count
    cdef Word ref = slot[0]
    if is_dead(ref):
        marks[(ref - floor) >> 6] |= <u64>1 << ((ref - floor) & 63)
        unscanned[unscanned_count] = ref
        unscanned_count += 1


cdef inline void mark_words(u64 first, u64 count) noexcept nogil:
    cdef u64* block = marks + (first >> 6)
    first &= 63
    while first + count >= 64:
        block[0] |= ~<u64>0 << first
        count -= 64 - first
        first = 0
        block += 1
    block[0] |= ((<u64>1 << count) - 1) << first


cdef int drain() except -1:
    """Objects wait in a short queue between the stack and their scan, while their memory is fetched."""
    global unscanned_count
    cdef Word[QUEUE] queue
    cdef size_t first = 0, end = 0
    cdef Word ref
    cdef Shape* shape
    while True:
        while unscanned_count and end - first < QUEUE:
            unscanned_count -= 1
            queue[end % QUEUE] = unscanned[unscanned_count]
            prefetch(address(vm, unscanned[unscanned_count]))
            prefetch(address(vm, unscanned[unscanned_count]) + LINE)
            end += 1
        if first == end:
            return 0
        ref = queue[first % QUEUE]
        first += 1
        shape = shape_of(vm, ref)
        mark_words(ref - floor, size_of(vm, ref) >> 3)
        if shape.strength > weakest_kept and is_active(ref, shape):
            discover(ref, shape)
        else:
            visit_fields(ref, shape, mark)


cdef inline bint is_active(Word reference, Shape* shape) noexcept nogil:
    # A FinalReference keeps its referent when it goes pending, and shows that by a non-null `next`.
    return shape.strength != FINAL or not reference_at(vm, reference, vm.offsets.next)[0]


cdef int discover(Word reference, Shape* shape) except -1:
    cdef u32 k
    for k in range(shape.reference_count):
        if shape.references[k] != vm.offsets.referent:
            mark(reference_at(vm, reference, shape.references[k]))
    return append(&discovered, reference_at(vm, reference, 0))


cdef void make_pending(Word reference, Word* pending) noexcept nogil:
    reference_at(vm, reference, vm.offsets.discovered)[0] = pending[0]
    pending[0] = reference


cdef void clear(Strength weakest, Word* pending) noexcept nogil:
    cdef size_t k
    cdef Word reference
    cdef Word* referent
    cdef Strength strength
    for k in range(discovered.count):
        reference = word_of(vm, discovered.items[k])
        referent = reference_at(vm, reference, vm.offsets.referent)
        strength = shape_of(vm, reference).strength
        if strength <= weakest and strength != FINAL and is_dead(referent[0]):
            referent[0] = 0
            make_pending(reference, pending)


cdef int keep_for_finalizers(Word* pending) except -1:
    cdef size_t k = 0
    cdef Word reference
    cdef Word* referent
    while k < discovered.count:
        for k in range(k, discovered.count):
            reference = word_of(vm, discovered.items[k])
            referent = reference_at(vm, reference, vm.offsets.referent)
            if shape_of(vm, reference).strength == FINAL and is_dead(referent[0]):
                mark(referent)
                reference_at(vm, reference, vm.offsets.next)[0] = reference
                make_pending(reference, pending)
        k += 1
        drain()
    return 0


cdef inline u64 block_count() noexcept nogil:
    return ((word_of(vm, vm.top) - floor) >> 6) + 1


cdef void plan(Word destination) noexcept nogil:
    cdef u64 block
    for block in range(block_count()):
        destinations[block] = destination
        destination += popcount(marks[block])


cdef inline Word new_place(Word ref) noexcept nogil:
    cdef u64 index = ref - floor
    return destinations[index >> 6] + popcount(marks[index >> 6] & ((<u64>1 << (index & 63)) - 1))


cdef inline void forward(Word* slot) noexcept nogil:
    if slot[0] >= floor:
        slot[0] = new_place(slot[0])


cdef void forward_watched() noexcept nogil:
    global watched_count, watched_bytes
    cdef size_t k, kept = 0
    for k in range(watched_count):
        if is_dead(watched[k].ref):
            watched_bytes -= watched[k].size
        else:
            watched[kept] = watched[k]
            forward(&watched[kept].ref)
            kept += 1
    watched_count = kept


cdef inline void fetch_block(u64 block) noexcept nogil:
    """Fetches the lines that hold live words, which are too scattered for the processor to foresee."""
    cdef char* start = address(vm, floor + (block << 6))
    cdef u64 line, bits = marks[block]
    for line in range(8):
        prefetch(start + (line * LINE if bits >> (line * 8) & 0xFF else 0))


cdef void slide() noexcept nogil:
    forward_watched()
    cdef u64 index = 0, blocks = block_count(), fetched = 0, bits, start
    cdef Word destination = destinations[0]
    while index >> 6 < blocks:
        bits = marks[index >> 6] >> (index & 63)
        if not bits:
            index = (index | 63) + 1
            continue
        index = start = index + trailing_zeros(bits)
        fetched = max(fetched, index >> 6)
        while fetched < min((index >> 6) + LOOKAHEAD, blocks):
            fetch_block(fetched)
            fetched += 1
        while not is_dead(floor + index):  # a run of live objects moves as one
            visit_fields(floor + index, shape_of(vm, floor + index), forward)
            index += size_of(vm, floor + index) >> 3
        if destination != floor + start:
            memmove(address(vm, destination), address(vm, floor + start), (index - start) << 3)
        destination += index - start
    memset(marks, 0, blocks * sizeof(u64))
    vm.reclaimed += vm.top - address(vm, destination)
    vm.top = vm.limit = address(vm, destination)


cdef void promote() noexcept nogil:
    while vm.remembered_end > vm.remembered:
        vm.remembered_end -= 1
        vm.remembered_bits[(vm.remembered_end[0] - <Word*>vm) >> 6] = 0
    vm.young_start, vm.young = vm.top, word_of(vm, vm.top)
