from indybench.core.engine.blocks cimport Blocks
from indybench.core.engine.handlers.access cimport Place
from indybench.core.memory.layout cimport Handler

cdef int translate_object_instruction(Blocks blocks, int opcode) except -1
cdef Handler accessor(char kind, bint stores, Place place) noexcept
