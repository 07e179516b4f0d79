from indybench.core.memory.layout cimport Handler, Insn
from indybench.core.runtime.model cimport JavaClass

cpdef initialise(JavaClass cls)  # runs Java code; may throw or switch threads
cdef int depend_on(JavaClass cls, Insn* insn, Handler unlinked) except -1
cdef int unlink_provisional() except -1
