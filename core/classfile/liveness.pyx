"""Finds the locals that hold a reference which the method may still use.

In verifiable code a local that some path goes on to `aload` holds a reference on every path so far, so
liveness alone tells the collector both what is a reference and what is needed.
"""

from libc.stdint cimport uint8_t

from indybench.core.classfile.opcodes cimport ALOAD, ASTORE, ISTORE, LocalAccess, falls_through, length_at
from indybench.core.classfile.opcodes cimport local_access, target_at, target_count


cdef list live_references(Bytecode bytecode):
    """By bci, the locals live before that instruction, as the bits of an int. The code has no `jsr`."""
    cdef const uint8_t* code = bytecode.code
    cdef list starts = [], live = [0] * (len(bytecode.code) + 1)
    cdef int bci = 0, k, start, end
    cdef LocalAccess access
    cdef bint changed = True
    while bci < len(bytecode.code):
        starts.append(bci)
        bci += length_at(code, bci)
    starts.reverse()
    cdef dict handlers = {}  # by the bci that they cover
    for start, end, handler, _ in bytecode.handlers:
        for bci in range(start, end):
            handlers.setdefault(bci, []).append(handler)

    while changed:
        changed = False
        for bci in starts:
            locals_ = live[bci + length_at(code, bci)] if falls_through(code[bci]) else 0
            for k in range(target_count(code, bci)):
                locals_ |= live[target_at(code, bci, k)]
            access = local_access(code, bci)
            if access.opcode == ALOAD:
                locals_ |= <object>1 << access.index
            elif ISTORE <= access.opcode <= ASTORE:
                locals_ &= ~(<object>1 << access.index)
            for handler in handlers.get(bci, ()):
                locals_ |= live[handler]
            if locals_ != live[bci]:
                live[bci], changed = locals_, True
    return live
