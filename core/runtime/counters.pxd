from indybench.core.memory.layout cimport Scope, Version, i64, u64

cdef enum:
    MAX_INLINED_DEPTH = 16

# None of these collects or runs Java code.
cdef int add_flow(Scope* scope, int bci, i64 amount) except -1
cdef int add_flow_after(Scope* scope, int bci, i64 amount) except -1
cdef int harvest_version(Version* version) except -1  # on its own, only one that has no frame
cdef int count_allocation(u64 size) except -1
cdef int charge(u64 size) except -1  # for a mirror, which is made outside the heap
cdef count_boot_class()
cpdef begin_uncounted()
cpdef end_uncounted()
cdef int note_switch() except -1
cdef int check_budget() except -1
cdef int spend(i64 bytecodes) except -1  # of the budget, for what runs none
