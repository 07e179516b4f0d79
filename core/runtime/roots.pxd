from indybench.core.memory.heap cimport Slots


cdef Slots* frame_roots() except NULL
