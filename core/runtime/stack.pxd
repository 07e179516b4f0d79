from indybench.core.memory.layout cimport Frame, Insn, Scope, site_of
from indybench.core.runtime.model cimport Ref
from indybench.core.runtime.threads cimport caller_of

# A walk over Java's frames, of which one frame of registers can hold several. It ends with a NULL scope.
cdef struct Walk:
    Frame frame
    Scope* scope
    int bci

cpdef list frames(Ref thread=*)
cpdef fill_in_stack_trace(Ref throwable)  # may collect


cdef inline Walk walk_from(Frame frame) noexcept nogil:
    if frame.ip == NULL:
        return Walk(frame, NULL, 0)
    return Walk(frame, site_of(frame.ip).scope, site_of(frame.ip).bci)

cdef inline Walk walk_out(Walk walk, Insn* boundary) noexcept nogil:
    if walk.scope.caller:
        return Walk(walk.frame, walk.scope.caller, walk.scope.call_bci)
    return walk_from(caller_of(walk.frame, boundary))
