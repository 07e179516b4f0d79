from libc.stdint cimport int64_t, uint8_t

from indybench.core.classfile.parser cimport Bytecode
from indybench.core.runtime.model cimport Method
from indybench.core.verifier.environment cimport Environment
from indybench.core.verifier.types cimport TOP, Type

# The locals from `used` on are TOP, and are not stored. A long or double is always followed by UPPER_HALF.
cdef struct Frame:
    Type* locals
    Type* stack
    int used, depth
    bint this_is_uninitialised

cdef struct Handler:
    int start, end, target
    Type caught

cdef enum:  # the marks on a bci
    INSTRUCTION = 1
    TARGET = 2


# Each of these raises VerifyError if the code breaks its rule.
cdef class Walk:
    cdef Environment environment
    cdef Method method
    cdef Bytecode body
    cdef const uint8_t* code
    cdef uint8_t* marks
    cdef Handler* handlers
    cdef int length, handler_count, bci
    cdef Type result
    cdef Frame frame  # before the instruction at `bci`
    cdef bint locals_changed  # since the handlers were last given them
    cdef void** reserved  # blocks of memory, each of which starts with a link to the next
    cdef int64_t effort

    cdef int flow_to(self, int target, Frame* frame) except -1  # what the two kinds of verification differ in
    cdef int flow_to_handlers(self) except -1

    cdef Frame keep(self, Frame* frame) except *
    cdef void restore(self, Frame* frame) noexcept
    cdef void* reserve(self, int64_t size) except NULL  # lasts as long as the walk, and is not cleared
    cdef int spend(self, int64_t steps) except -1
    cdef int reject(self, str problem, str reason=*) except -1

cdef int push(Walk walk, Type type) except -1
cdef Type pop(Walk walk, Type wanted) except -1
cdef int store(Walk walk, int index, Type type) except -1
cdef int replace(Walk walk, Type old, Type new) except -1

cdef inline Type local(Frame* frame, int index) noexcept:
    return frame.locals[index] if index < frame.used else TOP

cdef inline bint is_instruction(Walk walk, int bci) noexcept:
    return 0 <= bci < walk.length and walk.marks[bci] != 0
