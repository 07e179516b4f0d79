"""Verification by type inference (JVMS 4.10.2), for code without stack maps.

Frames that meet at a target are merged, and its block is walked again until nothing changes. Frames that
hold different return addresses are kept apart, so a subroutine is walked once for each of its callers and
the locals that it leaves alone keep their types.
"""

cimport cython
from libc.string cimport memset

from indybench.core.classfile.opcodes cimport JSR, JSR_W, RET, LocalAccess, length_at, local_access
from indybench.core.verifier.effects cimport step
from indybench.core.verifier.frames cimport TARGET, Frame, Walk, local, replace
from indybench.core.verifier.operands cimport check_operands
from indybench.core.verifier.types cimport DETAIL, RETURN_ADDRESS, TOP, UPPER_HALF, Type, is_reference
from indybench.core.verifier.types cimport mismatch, sort_of

cdef struct State:
    Frame frame
    bint changed
    State* next  # at the same bci, for other return addresses

cdef struct Place:
    State* states
    Frame caller  # at a jsr: a frame that it has been reached with


@cython.final
@cython.no_gc
cdef class Inferrer(Walk):
    cdef Place* places  # by bci
    cdef bint changed

    cdef int flow_to(self, int target, Frame* frame) except -1:
        if target == self.length:
            self.reject("Control flow falls through code end")
        cdef State* state = self.places[target].states
        if state and state.frame.depth != frame.depth:
            self.reject(f"Inconsistent stack height {frame.depth} != {state.frame.depth}")
        while state and not same_callers(self, &state.frame, frame):
            state = state.next
        if state == NULL:
            state = <State*>self.reserve(sizeof(State))
            state[0] = State(self.keep(frame), True, self.places[target].states)
            self.places[target].states = state
        elif merge(self, &state.frame, frame):
            state.changed = True
        self.changed |= state.changed
        return 0


cdef inline bint same_return(Type first, Type second) noexcept:
    return first == second or sort_of(first) != RETURN_ADDRESS and sort_of(second) != RETURN_ADDRESS


cdef bint same_callers(Walk walk, Frame* first, Frame* second) except -1:
    cdef int used = max(first.used, second.used), k
    walk.spend(1 + used + first.depth)
    for k in range(used):
        if not same_return(local(first, k), local(second, k)):
            return False
    for k in range(first.depth):
        if not same_return(first.stack[k], second.stack[k]):
            return False
    return True


cdef bint merge(Walk walk, Frame* known, Frame* frame) except -1:
    """Returns whether the known frame changed."""
    cdef bint changed = frame.this_is_uninitialised and not known.this_is_uninitialised
    cdef Type merged
    cdef int k
    known.this_is_uninitialised |= changed
    for k in range(known.depth):
        merged = walk.environment.merge(known.stack[k], frame.stack[k])
        if merged == TOP:
            walk.reject("Mismatched stack types", mismatch(frame.stack[k], f"stack[{k}]", known.stack[k]))
        changed |= merged != known.stack[k]
        known.stack[k] = merged
    for k in range(known.used):
        merged = walk.environment.merge(known.locals[k], local(frame, k))
        changed |= merged != known.locals[k]
        known.locals[k] = merged
    return changed


cdef int infer_types(Environment environment, Method method) except -1:
    cdef Inferrer walk = Inferrer(environment, method)
    cdef size_t size = walk.length * sizeof(Place)
    cdef State* state
    cdef int bci
    while walk.bci < walk.length:
        check_operands(walk)
        walk.bci += length_at(walk.code, walk.bci)
    walk.places, walk.bci = <Place*>memset(walk.reserve(size), 0, size), 0
    walk.flow_to(0, &walk.frame)
    while walk.changed:
        walk.changed = False
        walk.spend(walk.length)
        for bci in range(walk.length):
            state = walk.places[bci].states
            while state:
                if state.changed:
                    state.changed = False
                    walk_block(walk, bci, &state.frame)
                state = state.next
    return 0


cdef int walk_block(Inferrer walk, int bci, Frame* frame) except -1:
    walk.bci = bci
    walk.restore(frame)
    while step(walk):
        walk.spend(1)
        bci += length_at(walk.code, bci)
        if bci == walk.length or walk.marks[bci] & TARGET:
            return walk.flow_to(bci, &walk.frame)
        walk.bci = bci
    cdef LocalAccess access = local_access(walk.code, bci)
    if access.opcode == RET:
        return leave_subroutine(walk, local(&walk.frame, access.index))
    if walk.code[bci] in (JSR, JSR_W):
        walk.frame.depth -= 1
        walk.places[bci].caller = walk.keep(&walk.frame)
    return 0


cdef int leave_subroutine(Inferrer walk, Type address) except -1:
    if sort_of(address) != RETURN_ADDRESS:
        walk.reject("Register does not contain return address")
    cdef int call = address // DETAIL
    if not same_shape(&walk.places[call].caller, &walk.frame):
        walk.reject("indybench does not support subroutines that change the operand stack")
    replace(walk, address, TOP)  # a call returns only once
    return walk.flow_to(call + length_at(walk.code, call), &walk.frame)


cdef bint same_shape(Frame* first, Frame* second) noexcept:
    """The translator takes it that a subroutine leaves references where it found them."""
    cdef int k
    if first.depth != second.depth:
        return False
    for k in range(first.depth):
        if is_reference(first.stack[k]) != is_reference(second.stack[k]):
            return False
        if (first.stack[k] == UPPER_HALF) != (second.stack[k] == UPPER_HALF):
            return False
    return True
