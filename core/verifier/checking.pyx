"""Verification by type checking (JVMS 4.10.1): one pass, against the frames of the StackMapTable."""

cimport cython
from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from indybench.core.classfile.opcodes cimport NEW, length_at, u2
from indybench.core.classfile.parser cimport CLASS, Cursor, open_body, take, take_u2
from indybench.core.runtime.objects cimport throwable
from indybench.core.verifier.effects cimport step
from indybench.core.verifier.frames cimport Frame, Walk, is_instruction, local
from indybench.core.verifier.operands cimport check_operands
from indybench.core.verifier.types cimport DETAIL, NAMED, UNINITIALISED, UNINITIALISED_THIS, UPPER_HALF, Type
from indybench.core.verifier.types cimport is_wide, mismatch

from indybench.core.errors import ClassFormatError

cdef enum:  # the least frame_type of each form (JVMS 4.7.4)
    ONE_ON_STACK = 64
    RESERVED = 128
    ONE_ON_STACK_EXTENDED = 247
    SAME_EXTENDED = 251  # the three before it chop locals, and the three after it append some
    FULL = 255


@cython.final
@cython.no_gc
cdef class Checker(Walk):
    cdef Frame** declared  # by bci; NULL if there is no table

    cdef int flow_to(self, int target, Frame* frame) except -1:
        cdef Frame* declared = self.declared[target] if self.declared else NULL
        cdef int k
        if declared == NULL:
            self.reject(f"Expecting a stackmap frame at branch target {target}")
        if frame.depth != declared.depth:
            self.disagree(target, frame, "Current frame's stack size doesn't match stackmap.")
        for k in range(declared.used):
            if not self.environment.is_assignable(local(frame, k), declared.locals[k]):
                self.disagree(target, frame, mismatch(local(frame, k), f"locals[{k}]", declared.locals[k]))
        for k in range(declared.depth):
            if not self.environment.is_assignable(frame.stack[k], declared.stack[k]):
                self.disagree(target, frame, mismatch(frame.stack[k], f"stack[{k}]", declared.stack[k]))
        if frame.this_is_uninitialised and not declared.this_is_uninitialised:
            self.disagree(target, frame, "Current frame's flags are not assignable to stack map frame's.")
        return self.spend(declared.used + declared.depth)

    cdef int disagree(self, int target, Frame* frame, str reason) except -1:
        if frame != &self.frame:
            return self.reject(f"Stack map does not match the one at exception handler {target}", reason)
        if target == self.bci:
            return self.reject("Instruction type does not match stack map", reason)
        return self.reject(f"Inconsistent stackmap frames at branch target {target}", reason)


cdef int check_types(Environment environment, Method method) except -1:
    cdef Checker walk = Checker(environment, method)
    cdef bint reached = True
    check_variable_ranges(walk)
    read_table(walk)
    while walk.bci < walk.length:
        if walk.declared and walk.declared[walk.bci]:
            if reached:
                walk.flow_to(walk.bci, &walk.frame)
            walk.restore(walk.declared[walk.bci])
        elif not reached:
            walk.reject("Expecting a stack map frame")
        check_operands(walk)
        reached = step(walk)
        walk.bci += length_at(walk.code, walk.bci)
    if reached:
        walk.reject("Control flow falls through code end")
    return 0


cdef int check_variable_ranges(Walk walk) except -1:
    cdef const uint8_t* data = walk.body.pool.data
    cdef int at = walk.body.find("LocalVariableTable"), k, start, length
    while at:
        for k in range(u2(data + at)):
            start, length = u2(data + at + 2 + 10 * k), u2(data + at + 4 + 10 * k)
            if not is_instruction(walk, start):
                raise ClassFormatError(f"Illegal local variable table start_pc {start}")
            if not (start + length == walk.length or is_instruction(walk, start + length)):
                raise ClassFormatError(f"Illegal local variable table length {length}")
        at = walk.body.find("LocalVariableTable", at)
    return 0


cdef int unreadable(str problem) except -1:
    """Thrown at once, since HotSpot does not fall back to inference for these."""
    raise throwable("java/lang/ClassFormatError", f"StackMapTable format error: {problem}")


cdef int take_number(Cursor* table, int size) except -1:
    if table.end - table.at < size:
        unreadable("access beyond the end of attribute")
    return take_u2(table) if size == 2 else take(table, 1)[0]


cdef int read_table(Checker walk) except -1:
    cdef int at = walk.body.find("StackMapTable"), bci = -1
    if not at:
        return 0
    cdef Cursor table = open_body(walk.body.pool, at)
    cdef Frame frame = walk.keep(&walk.frame)
    cdef size_t size = walk.length * sizeof(Frame*)
    walk.declared = <Frame**>memset(walk.reserve(size), 0, size)
    for _ in range(take_number(&table, 2) if table.at < table.end else 0):
        bci += 1 + read_frame(walk, &table, &frame)
        if not is_instruction(walk, bci):
            walk.reject("StackMapTable error: bad offset")
        walk.declared[bci] = <Frame*>memcpy(walk.reserve(sizeof(Frame)), &frame, sizeof(Frame))
    return unreadable("wrong attribute size") if table.at != table.end else 0


cdef int read_frame(Walk walk, Cursor* table, Frame* frame) except -1:
    """Changes a frame into the next, which shares its locals where it can. Returns the offset_delta."""
    cdef int form = take_number(table, 1), on_stack = 0
    if RESERVED <= form < ONE_ON_STACK_EXTENDED:
        unreadable("reserved frame type")
    cdef int delta = form % ONE_ON_STACK if form < RESERVED else take_number(table, 2)
    if form == FULL:
        frame.used, frame.this_is_uninitialised = 0, False
        read_slots(walk, table, frame, take_number(table, 2), False)
        on_stack = take_number(table, 2)
    elif form > SAME_EXTENDED:
        read_slots(walk, table, frame, form - SAME_EXTENDED, False)
    elif ONE_ON_STACK_EXTENDED < form < SAME_EXTENDED:
        chop(frame, SAME_EXTENDED - form)
        walk.spend(frame.used)
    else:
        on_stack = ONE_ON_STACK <= form < SAME_EXTENDED
    frame.depth = 0
    read_slots(walk, table, frame, on_stack, True)
    return delta


cdef int chop(Frame* frame, int count) except -1:
    cdef int k
    for _ in range(count):
        if not frame.used:
            unreadable("bad chop")
        frame.used -= 1 + (frame.locals[frame.used - 1] == UPPER_HALF)
    frame.this_is_uninitialised = False
    for k in range(frame.used):
        frame.this_is_uninitialised |= frame.locals[k] == UNINITIALISED_THIS
    return 0


cdef int read_slots(Walk walk, Cursor* table, Frame* frame, int count, bint on_stack) except -1:
    """Appends to a copy of the frame's locals, or fills its stack."""
    if not count:
        return 0
    cdef int used = 0 if on_stack else frame.used
    cdef Type* slots = <Type*>walk.reserve((used + 2 * count) * sizeof(Type))
    memcpy(slots, frame.locals, used * sizeof(Type))
    for _ in range(count):
        slots[used], slots[used + 1] = read_type(walk, table), UPPER_HALF
        frame.this_is_uninitialised |= slots[used] == UNINITIALISED_THIS
        used += 1 + is_wide(slots[used])
    if on_stack:
        frame.stack, frame.depth = slots, used
    else:
        frame.locals, frame.used = slots, used
    if used > (walk.body.max_stack if on_stack else walk.body.max_locals):
        raise ClassFormatError("StackMapTable format error: bad type array size")
    return 0


cdef Type read_type(Walk walk, Cursor* table) except -1:
    cdef int tag = take_number(table, 1), operand
    if tag < NAMED:
        return tag
    if tag > UNINITIALISED:
        unreadable("bad verification type")
    operand = take_number(table, 2)
    if tag == NAMED:
        if walk.body.pool.tag_or_zero(operand) != CLASS:
            unreadable("bad class index")
        return walk.environment.entry(operand).type
    if not is_instruction(walk, operand) or walk.code[operand] != NEW:
        raise ClassFormatError("StackMapTable format error: bad offset for Uninitialized")
    return UNINITIALISED + operand * DETAIL
