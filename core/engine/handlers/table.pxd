from indybench.core.memory.layout cimport Handler, Insn

cdef Handler named(str operation) except NULL
cdef Handler named_or_null(str operation) noexcept
cdef int fuse(Insn* start, Insn* end) except -1
