"""Emits insns, and follows the operand stack while a method is translated.

Locals and stack entries have positions, and position p has register p as its home. A load or a constant
emits nothing: its entry only says where the value is, and the insn that uses it reads it from there. An
entry is settled (moved home) when that place is about to change, and at the end of a block. It refers only
to a local, or to the home of a settled entry below it.
"""

from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.string cimport memcpy

from indybench.core.engine.handlers.table cimport named
from indybench.core.memory.heap cimport new_insn, new_table, next_insn
from indybench.core.memory.layout cimport ALLOCATION, NO_REGISTER, Site, Tally, is_wide, site_of

from indybench.core.errors import VerifyError

cdef Handler LOAD_CONSTANT = named("load_constant"), MOVE = named("move")


cdef class Assembler:
    def __cinit__(self, int positions):
        self.operands = <Operand*>PyMem_Calloc(positions, sizeof(Operand))
        self.facts = <Fact*>PyMem_Calloc(positions, sizeof(Fact))
        self.counters = []
        if self.operands == NULL or self.facts == NULL:
            raise MemoryError()

    def __dealloc__(self):
        PyMem_Free(self.operands)
        PyMem_Free(self.facts)

    cdef Insn* emit(self, Handler handler) except NULL:
        """Entries from `top` to `operands_end` have been popped, as this insn's operands."""
        cdef Insn* insn = new_insn(self.cold)
        cdef Site* site = site_of(insn)
        cdef int position, found = 0
        cdef int end = max(self.top, self.operands_end)
        insn.handler, site.scope, site.bci = <void*>handler, self.scope, self.bci
        self.producer = NULL
        for position in range(self.scope.stack_base, end):
            found += holds_reference(self.operands + position)
        if found:
            site.stack = <u16*>new_table((2 + found) * sizeof(u16))
            for position in range(self.scope.stack_base, end):
                if holds_reference(self.operands + position):
                    site.stack[2 + site.stack[0] + site.stack[1]] = self.operands[position].register
                    site.stack[position >= self.top] += 1
        return insn

    cdef int count(self, Insn* insn, Role role, Word operand) except -1:
        site_of(insn).role, site_of(insn).operand = role, operand
        if role == ALLOCATION:
            insn.tally = new_table(sizeof(Tally))
        self.counters.append(<size_t>insn)
        return 0

    cdef Insn* here(self) noexcept:
        """The next insn, as a place to jump to."""
        self.producer = NULL
        return next_insn(self.cold)

    cdef Insn* produce(self, Handler handler, char kind) except NULL:
        cdef Insn* insn = self.emit(handler)
        insn.a = self.top
        if kind != b"V":
            self.facts[self.top] = Fact(False, 0, 0, 0)
            self.push_register(kind, self.top)
            self.producer = insn
        return insn

    cdef int push(self, Operand operand, char kind) except -1:
        if self.top + 1 + is_wide(kind) > self.scope.top:
            raise VerifyError("Operand stack overflow")
        self.operands[self.top] = operand
        self.operands[self.top].sort = REFERENCE if kind == b"L" else PRIMITIVE
        self.top += 1
        if is_wide(kind):
            self.operands[self.top] = Operand(NO_REGISTER, UPPER_HALF, 0)
            self.top += 1
        return 0

    cdef int push_constant(self, char kind, i64 constant) except -1:
        return self.push(Operand(NO_REGISTER, PRIMITIVE, constant), kind)

    cdef int push_register(self, char kind, int register) except -1:
        return self.push(Operand(register, PRIMITIVE, 0), kind)

    cdef Operand* peek(self, char kind) except NULL:
        cdef int position = self.top - 1 - is_wide(kind)
        if position < self.scope.stack_base:
            raise VerifyError("Operand stack underflow")
        if (
            self.operands[position].sort != (REFERENCE if kind == b"L" else PRIMITIVE)
            or is_wide(kind) and self.operands[position + 1].sort != UPPER_HALF
        ):
            raise VerifyError("Bad type on operand stack")
        return self.operands + position

    cdef Operand pop(self, char kind) except *:
        self.top = self.peek(kind) - self.operands
        return self.operands[self.top]

    cdef int pop_register(self, char kind) except -1:
        if self.pop(kind).register == NO_REGISTER:
            self.settle(self.top)
        return self.operands[self.top].register

    cdef int drop(self, int count) except -1:
        if self.top - count < self.scope.stack_base:
            raise VerifyError("Operand stack underflow")
        self.top -= count
        return 0

    cdef int duplicate(self, int count, int under) except -1:
        """Copies the top `count` entries to below the `under` entries beneath them."""
        cdef int k, lowest = self.top - count - under
        if lowest < self.scope.stack_base or self.top + count > self.scope.top:
            raise VerifyError("Operand stack underflow or overflow")
        if not under:
            for k in range(lowest, self.top):
                self.operands[k + count] = self.operands[k]
        else:
            for k in reversed(range(lowest, self.top)):
                copy_entry(self, k + count, k, lowest)
            for k in range(count):
                copy_entry(self, lowest + k, self.top + k, lowest)
        self.top += count
        return 0

    cdef int assign(self, int register, Operand value) except -1:
        if value.register == register:
            return 0
        cdef Insn* insn = self.emit(LOAD_CONSTANT if value.register == NO_REGISTER else MOVE)
        insn.a, insn.b, insn.wide = register, value.register, value.constant
        self.facts[register] = self.fact(value)
        return 0

    cdef int settle(self, int position) except -1:
        if self.operands[position].sort != UPPER_HALF:
            self.assign(position, self.operands[position])
            self.operands[position].register = position
        return 0

    cdef int settle_all(self) except -1:
        cdef int position
        for position in range(self.scope.stack_base, self.top):
            self.settle(position)
        return 0

    cdef int release(self, int register) except -1:
        """Settles the entries that refer to a local, which is about to change."""
        cdef int position
        for position in range(self.scope.stack_base, self.top):
            if self.operands[position].register == register:
                self.settle(position)
        return 0

    cdef int store(self, int register, char kind) except -1:
        """Pops into a register below the stack, if possible by having the value made there."""
        cdef Operand value = self.pop(kind)
        cdef int position
        if value.register == register:
            return 0
        self.release(register)
        if not (self.producer != NULL and self.producer.a == value.register >= self.scope.stack_base):
            return self.assign(register, value)
        self.producer.a, self.facts[register] = register, self.fact(value)
        for position in range(self.scope.stack_base, self.top):
            if self.operands[position].register == value.register:
                self.operands[position].register = register
        return 0

    cdef list references(self, int start, int end):
        cdef int k
        return [self.operands[k].register for k in range(start, end) if holds_reference(self.operands + k)]

    cdef Fact fact(self, Operand operand) noexcept:
        if operand.register == NO_REGISTER or not self.optimising:
            return Fact(False, 0, 0, 0)
        return self.facts[operand.register]

    cdef bytes save_facts(self, int count):
        return (<char*>self.facts)[:count * sizeof(Fact)]

    cdef void restore_facts(self, bytes saved) noexcept:
        memcpy(self.facts, <char*>saved, len(saved))

    cdef void forget(self, int register) noexcept:
        self.facts[register] = Fact(False, 0, 0, self.facts[register].likely)


cdef inline bint holds_reference(Operand* operand) noexcept:
    return operand.sort == REFERENCE and operand.register != NO_REGISTER


cdef int copy_entry(Assembler out, int target, int source, int moving_from) except -1:
    out.operands[target] = out.operands[source]
    if moving_from <= out.operands[source].register != NO_REGISTER:
        out.settle(target)
    return 0
