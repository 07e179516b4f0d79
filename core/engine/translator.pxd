from indybench.core.engine.blocks cimport Blocks
from indybench.core.runtime.model cimport Method

# Neither collects nor runs Java code. They raise VerifyError and ClassFormatError.
cdef int translate(Method method, bint optimising) except -1  # and makes the result its newest version
cdef int translate_body(Blocks blocks) except -1
cdef int open_scope(Blocks blocks, int extra_locals) except -1
