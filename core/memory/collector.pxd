from indybench.core.memory.heap cimport Slots
from indybench.core.memory.layout cimport Strength, Word, u64

# An object that the tracer follows. Collections update `ref`, and drop the entries of dead objects.
cdef struct Watched:
    Word ref
    bint escaped
    u64 size
    void* account

cdef Watched* watched  # in order of address
cdef size_t watched_count
cdef u64 watched_bytes

cdef int watch(Watched newest) except -1
cdef void forget_watched() noexcept

# Both move objects. `frames` lists, once each, the registers that hold live references.
cdef int collect_young(Slots* frames, u64 gap, bint promoting) except -1
cdef int collect_all(Slots* frames, Strength clear_from, Word* pending) except -1
