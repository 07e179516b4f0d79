cimport cython

from indybench.core.engine.assembler cimport Assembler, Operand
from indybench.core.engine.survey cimport Survey
from indybench.core.memory.layout cimport Handler, Insn, Scope, u8
from indybench.core.runtime.model cimport Method


# The control flow of one scope while it is translated.
@cython.final
cdef class Blocks:
    cdef Assembler out
    cdef Method method
    cdef Survey survey
    cdef const u8* code
    cdef Scope* scope
    cdef int base  # the position of local 0
    cdef int reference_base  # the same for locals while they hold references
    cdef char result  # the kind that the caller expects
    cdef bytes entry_facts
    cdef dict labels, entry_sorts
    cdef list pending, unbound
    cdef list exits  # an inlined copy's jumps to the code after the call
    cdef Operand value  # where such a copy leaves its result

    cdef int begin(self) except -1
    cdef int next_block(self) except -2
    cdef int reach(self, int bci) except -1
    cdef bint fall_into(self, int bci) except -1
    cdef Insn* branch(self, Handler handler, int target) except NULL
    cdef int finish(self) except -1
