from indybench.core.memory.layout cimport Word, u64

cdef u64 peak_live_bytes

cdef int begin_block() except -1  # collects
cdef int watch_stores(bint enabled) except -1  # no collection may start while they are watched
cdef int catch_up() except -1
cdef int before_allocation(u64 size) except -1  # may collect
cdef int expect_object(u64 size, tuple place) except -1
cdef int escape(Word ref) except -1
cdef list account_for(tuple place, cls, u64 size)
cdef dict take_accounts()
