"""A walk through one method, with the types in its frame."""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.string cimport memcpy, memset

from indybench.core.classfile.flags cimport ACC_STATIC
from indybench.core.classfile.opcodes cimport instruction_length
from indybench.core.verifier.types cimport OBJECT, THROWABLE, UNINITIALISED_THIS, UPPER_HALF, is_wide
from indybench.core.verifier.types cimport method_types, mismatch

from indybench.core.classfile.opcodes import NAMES
from indybench.core.errors import ClassFormatError, VerifyError

cdef enum:
    MAX_EFFORT = 1 << 28  # a step is one slot compared, or one byte reserved


@cython.no_gc
cdef class Walk:
    def __init__(self, Environment environment, Method method):
        self.environment, self.method, self.body = environment, method, method.member.bytecode()
        self.code, self.length = self.body.code, len(self.body.code)
        mark_instructions(self)
        read_handlers(self)
        enter(self)

    def __dealloc__(self):
        cdef void** block
        while self.reserved:
            block, self.reserved = self.reserved, <void**>self.reserved[0]
            PyMem_Free(block)

    cdef int flow_to(self, int target, Frame* frame) except -1:
        raise NotImplementedError()

    cdef int flow_to_handlers(self) except -1:
        cdef Frame frame = self.frame
        cdef Handler* handler
        cdef int k
        self.spend(self.handler_count // 8)
        for k in range(self.handler_count):
            handler = self.handlers + k
            if handler.start == self.bci or self.locals_changed and handler.start < self.bci < handler.end:
                if not self.body.max_stack:
                    self.reject("Operand stack overflow")
                frame.stack, frame.depth = &handler.caught, 1
                self.flow_to(handler.target, &frame)
        self.locals_changed = False
        return 0

    cdef Frame keep(self, Frame* frame) except *:
        cdef Type* slots = <Type*>self.reserve((frame.used + frame.depth) * sizeof(Type))
        memcpy(slots, frame.locals, frame.used * sizeof(Type))
        memcpy(slots + frame.used, frame.stack, frame.depth * sizeof(Type))
        return Frame(slots, slots + frame.used, frame.used, frame.depth, frame.this_is_uninitialised)

    cdef void restore(self, Frame* frame) noexcept:
        memcpy(self.frame.locals, frame.locals, frame.used * sizeof(Type))
        memcpy(self.frame.stack, frame.stack, frame.depth * sizeof(Type))
        self.frame.used, self.frame.depth = frame.used, frame.depth
        self.frame.this_is_uninitialised, self.locals_changed = frame.this_is_uninitialised, True
        self.effort += frame.used + frame.depth

    cdef void* reserve(self, int64_t size) except NULL:
        self.spend(size)
        cdef void** block = <void**>PyMem_Malloc(sizeof(void*) + size)
        if block == NULL:
            raise MemoryError()
        block[0], self.reserved = self.reserved, block
        return block + 1

    cdef int spend(self, int64_t steps) except -1:
        self.effort += steps
        if self.effort > MAX_EFFORT:
            self.reject(f"The method takes more than {MAX_EFFORT:,} steps to verify")
        return 0

    cdef int reject(self, str problem, str reason=None) except -1:
        """In HotSpot's layout, without its dumps of the frames and the code."""
        opcode = self.code[self.bci] if self.bci < self.length else len(NAMES)
        name = NAMES[opcode] if opcode < len(NAMES) else "<invalid>"
        where = f"{self.method.owner.name}.{self.method.name}{self.method.descriptor} @{self.bci}: {name}"
        details = f"  Location:\n    {where}\n" + ("" if reason is None else f"  Reason:\n    {reason}\n")
        raise VerifyError(f"{problem}\nException Details:\n{details}")


cdef int mark_instructions(Walk walk) except -1:
    walk.marks = <uint8_t*>memset(walk.reserve(walk.length), 0, walk.length)
    try:
        while walk.bci < walk.length:
            walk.marks[walk.bci] = INSTRUCTION
            walk.bci += instruction_length(walk.body.code, walk.bci)
    except ClassFormatError:
        walk.reject("Bad instruction")
    walk.bci = 0
    return 0


cdef int read_handlers(Walk walk) except -1:
    cdef int start, end, target, index
    cdef Type caught
    walk.handlers = <Handler*>walk.reserve(len(walk.body.handlers) * sizeof(Handler))
    for start, end, target, index in walk.body.handlers:
        if not is_instruction(walk, start):
            raise ClassFormatError(f"Illegal exception table start_pc {start}")
        if not (end == walk.length or is_instruction(walk, end)):
            raise ClassFormatError(f"Illegal exception table end_pc {end}")
        if not is_instruction(walk, target):
            raise ClassFormatError(f"Illegal exception table handler_pc {target}")
        caught = walk.environment.entry(index).type if index else THROWABLE
        if not walk.environment.is_assignable(caught, THROWABLE):
            walk.bci = target
            walk.reject(f"Catch type is not a subclass of Throwable in exception handler {target}")
        walk.handlers[walk.handler_count] = Handler(start, end, target, caught)
        walk.handler_count += 1
        walk.marks[target] |= TARGET
    return 0


cdef int enter(Walk walk) except -1:
    cdef const Type* types = method_types(walk.method.descriptor)
    cdef Type this = walk.environment.this
    cdef int k
    walk.frame.locals = <Type*>walk.reserve(walk.body.max_locals * sizeof(Type))
    walk.frame.stack = <Type*>walk.reserve(walk.body.max_stack * sizeof(Type))
    walk.result = types[1]
    if not walk.method.flags & ACC_STATIC:
        walk.frame.this_is_uninitialised = walk.method.name == "<init>" and this != OBJECT
        store(walk, 0, UNINITIALISED_THIS if walk.frame.this_is_uninitialised else this)
    for k in range(types[0]):
        store(walk, walk.frame.used, types[2 + k])
    return 0


cdef int push(Walk walk, Type type) except -1:
    cdef Frame* frame = &walk.frame
    if frame.depth + is_wide(type) >= walk.body.max_stack:
        walk.reject("Operand stack overflow", "Exceeded max stack size.")
    frame.stack[frame.depth + is_wide(type)] = UPPER_HALF
    frame.stack[frame.depth] = type
    frame.depth += 1 + is_wide(type)
    return 0


cdef Type pop(Walk walk, Type wanted) except -1:
    cdef Frame* frame = &walk.frame
    cdef int position = frame.depth - 1
    if position < 0:
        walk.reject("Operand stack underflow", "Attempt to pop empty stack.")
    if frame.stack[position] == UPPER_HALF and is_wide(wanted):
        position -= 1
    cdef Type found = frame.stack[position]
    if found != wanted and not walk.environment.is_assignable(found, wanted):
        walk.reject("Bad type on operand stack", mismatch(found, f"stack[{position}]", wanted))
    frame.depth = position
    return found


cdef int store(Walk walk, int index, Type type) except -1:
    """The index is known to be in range."""
    cdef Frame* frame = &walk.frame
    while frame.used <= index + is_wide(type):
        frame.locals[frame.used] = TOP
        frame.used += 1
        walk.effort += 1
    if index and is_wide(frame.locals[index - 1]):
        frame.locals[index - 1] = TOP
    frame.locals[index + is_wide(type)] = UPPER_HALF
    frame.locals[index] = type
    walk.locals_changed = True
    return 0


cdef int replace(Walk walk, Type old, Type new) except -1:
    cdef Frame* frame = &walk.frame
    cdef int k
    for k in range(frame.used):
        if frame.locals[k] == old:
            frame.locals[k], walk.locals_changed = new, True
    for k in range(frame.depth):
        if frame.stack[k] == old:
            frame.stack[k] = new
    return walk.spend(frame.used + frame.depth)
