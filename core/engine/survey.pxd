cimport cython

from indybench.core.runtime.model cimport Method

cdef enum:  # marks
    INSTRUCTION = 1
    TARGET = 2


@cython.final
cdef class Survey:
    cdef bytearray marks  # by bci
    cdef tuple written  # the locals that the method stores to
    cdef bint has_loop, has_subroutine


cdef Survey survey_of(Method method)
