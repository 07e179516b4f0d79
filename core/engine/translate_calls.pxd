from indybench.core.engine.blocks cimport Blocks
from indybench.core.runtime.model cimport JavaClass

cdef int translate_call(Blocks blocks, int opcode) except -1
cdef int translate_return(Blocks blocks, int opcode) except -1
cpdef bint takes_appendix(JavaClass referrer, int index) except -1
