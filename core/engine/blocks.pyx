"""Orders a method's blocks and joins them up.

Blocks are translated lowest bci first, once some path to them is known, so dead code is never looked at.
Every block starts with the operand stack settled, in all versions of a method alike.
"""

from cpython.ref cimport Py_INCREF

from indybench.core.engine.assembler cimport REFERENCE, UPPER_HALF, Operand, Sort
from indybench.core.engine.handlers.table cimport named
from indybench.core.engine.survey cimport survey_of
from indybench.core.memory.layout cimport BRANCH, NO_REGISTER

from heapq import heappop, heappush

from indybench.core.errors import VerifyError


cdef class Blocks:
    def __cinit__(self, Assembler out, Method method, int base):
        self.out, self.method, self.survey, self.base = out, method, survey_of(method), base
        self.code, self.scope, self.reference_base = method.bytecode.code, out.scope, base
        self.labels, self.entry_sorts, self.pending, self.unbound, self.exits = {}, {}, [], [], []
        Py_INCREF(self.labels)
        self.scope.labels = <void*>self.labels

    cdef int begin(self) except -1:
        """Call when the locals are in place."""
        if self.out.optimising:
            self.entry_facts = self.out.save_facts(self.scope.stack_base)
        for _, _, handler, _ in self.method.bytecode.handlers:
            expect(self, handler, bytes([REFERENCE]))
        return 0

    cdef int next_block(self) except -2:
        """Starts a block that is still to do and returns its bci, or -1."""
        cdef int bci, position, sort
        while self.pending:
            bci = heappop(self.pending)
            if bci not in self.labels:
                self.out.top = position = self.scope.stack_base
                for sort in <bytes>self.entry_sorts[bci]:
                    register = NO_REGISTER if sort == UPPER_HALF else position
                    self.out.operands[position] = Operand(register, <Sort>sort, 0)
                    self.out.top = position = position + 1
                bind(self, bci)
                return bci
        return -1

    cdef int reach(self, int bci) except -1:
        """Notes a path to a block, with the operand stack as it is now."""
        cdef int k
        sorts = [self.out.operands[k].sort for k in range(self.scope.stack_base, self.out.top)]
        return expect(self, bci, bytes(sorts))

    cdef bint fall_into(self, int bci) except -1:
        """Returns whether the block is still to be translated, here."""
        self.out.settle_all()
        self.reach(bci)
        if bci in self.labels:
            self.out.emit(named("jump")).target = <Insn*><size_t>self.labels[bci]
            return False
        bind(self, bci)
        return True

    cdef Insn* branch(self, Handler handler, int target) except NULL:
        self.out.settle_all()
        self.reach(target)
        cdef Insn* insn = self.out.emit(handler)
        self.out.count(insn, BRANCH, target)
        self.unbound.append((<size_t>insn, target))
        return insn

    cdef int finish(self) except -1:
        cdef size_t insn
        for insn, target in self.unbound:
            (<Insn*>insn).target = <Insn*><size_t>self.labels[target]
        return 0


cdef int expect(Blocks blocks, int bci, bytes sorts) except -1:
    if bci not in blocks.entry_sorts:
        if blocks.scope.stack_base + len(sorts) > blocks.scope.top:
            raise VerifyError("Operand stack overflow")
        blocks.entry_sorts[bci] = sorts
        heappush(blocks.pending, bci)
    elif blocks.entry_sorts[bci] != sorts:
        raise VerifyError("Inconsistent operand stack at a branch target")
    return 0


cdef int bind(Blocks blocks, int bci) except -1:
    """Where paths meet, only what was known on entering the method and cannot have changed still holds."""
    cdef Assembler out = blocks.out
    cdef int position
    blocks.labels[bci] = <size_t>out.here()
    while blocks.pending and blocks.pending[0] in blocks.labels:
        heappop(blocks.pending)
    if out.optimising:
        likely = [out.facts[blocks.base + index].likely for index in blocks.survey.written]
        out.restore_facts(blocks.entry_facts)
        for index, guess in zip(blocks.survey.written, likely):
            out.forget(blocks.base + index)
            out.forget(blocks.reference_base + index)
            out.facts[blocks.base + index].likely = guess
        for position in range(blocks.scope.stack_base, out.top):
            out.forget(position)
    return 0
