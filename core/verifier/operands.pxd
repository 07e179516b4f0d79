from indybench.core.verifier.frames cimport Walk
from indybench.core.verifier.types cimport Type

cdef int check_operands(Walk walk) except -1
cdef Type constant_type(Walk walk) except -1  # that an ldc pushes
