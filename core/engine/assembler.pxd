cimport cython

from indybench.core.memory.layout cimport Handler, Insn, Role, Scope, Version, Word, i64, u16

cdef enum Sort:
    PRIMITIVE, REFERENCE, UPPER_HALF  # of a long or a double, which is wholly in the position below

# Where the value at a position is: in a register, or only here, as a constant.
cdef struct Operand:
    u16 register  # or NO_REGISTER
    Sort sort
    i64 constant

# What is known about the reference in a register.
cdef struct Fact:
    bint non_null
    Word shape  # exactly this one
    Word bound  # null, or a subtype of this
    Word likely  # probably this object: good for choosing what to guard, never for dropping a check


@cython.final
cdef class Assembler:
    cdef Version* version
    cdef Scope* scope
    cdef Scope* last_scope
    cdef bint optimising, cold
    cdef int bci, top, operands_end, inlined_bytes, inline_depth
    cdef Operand* operands
    cdef Fact* facts
    cdef Insn* producer  # the last insn, if its result may still be sent to another register
    cdef list counters

    cdef Insn* emit(self, Handler handler) except NULL
    cdef int count(self, Insn* insn, Role role, Word operand) except -1
    cdef Insn* here(self) noexcept
    cdef Insn* produce(self, Handler handler, char kind) except NULL
    cdef int push(self, Operand operand, char kind) except -1
    cdef int push_constant(self, char kind, i64 constant) except -1
    cdef int push_register(self, char kind, int register) except -1
    cdef Operand* peek(self, char kind) except NULL
    cdef Operand pop(self, char kind) except *
    cdef int pop_register(self, char kind) except -1
    cdef int drop(self, int count) except -1
    cdef int duplicate(self, int count, int under) except -1
    cdef int assign(self, int register, Operand value) except -1
    cdef int settle(self, int position) except -1
    cdef int settle_all(self) except -1
    cdef int release(self, int register) except -1
    cdef int store(self, int register, char kind) except -1
    cdef list references(self, int start, int end)
    cdef Fact fact(self, Operand operand) noexcept
    cdef bytes save_facts(self, int count)
    cdef void restore_facts(self, bytes saved) noexcept
    cdef void forget(self, int register) noexcept
