cimport cython

from indybench.core.memory.layout cimport Frame, Insn, Slot, i32
from indybench.core.runtime.model cimport Ref

cdef enum:
    QUANTUM = 10000  # taken branches


@cython.final
cdef class JavaThread:
    cdef public Ref object, scoped_value_cache
    cdef public bint is_service, permit
    cdef readonly bint is_waiting
    cdef unsigned int id
    cdef Slot* stack
    cdef Frame frame  # these three live in the Machine while the thread runs
    cdef i32 room, fuel
    cdef int deepest  # its depth plus its room
    cdef int nesting  # of calls from the VM into Java
    cdef int uncounted  # regions it is in
    cdef int quanta  # of its present turn, while others waited
    cdef bint is_hurried  # its turns are one quantum long
    cdef bint is_restless  # it never blocks
    cdef bint is_idle  # a service thread that waits for work, on a timeout that means nothing
    cdef object alarm  # its entry among the timed threads, or None
    cdef object greenlet


cdef JavaThread current, main
cdef list threads
cdef int stack_frames

# Calls from the VM into Java return to this insn. It has a frame of its own, whose links lead to the
# frame that trapped, and whose second register holds that frame's `calling`.
cdef Insn* boundary

cpdef JavaThread running()
cpdef JavaThread thread_of(Ref object)
cpdef Ref holder_of(Ref object)
cpdef wake(JavaThread thread)
# These let other threads run, and so may collect.
cpdef block(deadline=*)
cpdef give_way()
cdef int end_quantum() except -1
cdef int let_services_finish() except -1
cdef Frame innermost(JavaThread thread) noexcept


cdef inline Frame caller_of(Frame frame, Insn* boundary) noexcept nogil:
    """Past the outermost frame, `ip` is NULL."""
    cdef Slot* regs = frame.regs[-2].regs
    if frame.regs[-1].insn != boundary:
        return Frame(frame.regs[-1].insn, regs, True)
    return Frame(regs[-1].insn, regs[-2].regs, regs[1].i)
