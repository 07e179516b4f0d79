from indybench.core.memory.layout cimport Insn, Word

# Both may run Java code, and throw.
cdef int link(Insn* insn) except -1
cdef int record_selection(Insn* insn, Word shape, Word resolved) except -1

cdef int link_known(Insn* start, Insn* end) except -1
