"""Runs Java methods for the VM: pushes a boundary frame, starts the handlers, and serves their traps.

Serving a trap can call Java again, so the driver nests. Each nesting has its own boundary frame.
"""

from indybench.core.engine.codes cimport code_of
from indybench.core.engine.handlers.calls cimport returned
from indybench.core.engine.handlers.steps cimport go, start as start_method
from indybench.core.engine.traps cimport deepen, serve, stack_overflow
from indybench.core.engine.unwinding cimport abandon_frames, unwind
from indybench.core.memory.heap cimport vm
from indybench.core.memory.layout cimport FRAME_LINKS, RETURNED, THROW, Code, Frame, Slot, Trap, Word, i64
from indybench.core.memory.layout cimport is_wide, put_int, site_of
from indybench.core.runtime.escapes cimport catch_up, escape
from indybench.core.runtime.model cimport JavaError, Method, Ref, as_reference, set_runner, to_java, to_python
from indybench.core.runtime.model cimport wrap
from indybench.core.runtime.objects cimport throwable
from indybench.core.runtime.threads cimport JavaThread, boundary, current

import sys

from indybench.core.errors import ClassFormatError

cdef enum:
    MAX_NESTING = 1000  # each level uses the C stack, and Python's
    PYTHON_FRAMES_PER_LEVEL = 20
    BOUNDARY_REGISTERS = 2  # the result, and the trapped frame's `calling`

cdef struct Argument:
    Slot value
    Word* cell  # of a reference, which may move between calls


def start():
    set_runner(run_once)
    sys.setrecursionlimit(max(sys.getrecursionlimit(), MAX_NESTING * PYTHON_FRAMES_PER_LEVEL))
    boundary[1].handler = <void*>returned


cdef object run_once(Method method, tuple arguments):
    return repeat(method, arguments, 1)


cpdef object repeat(Method method, arguments, i64 times):
    cdef bytes kinds = method.signature()
    cdef list values = list(arguments)
    cdef int k, slots = 0
    if len(values) != len(kinds) - 1:
        raise TypeError(f"{method} takes {len(kinds) - 1} arguments, not {len(values)}")
    cdef bytearray memory = bytearray(2 * len(values) * sizeof(Argument))
    cdef Argument* prepared = <Argument*><char*>memory
    for k in range(len(values)):
        if kinds[k] == b"L" and values[k] is not None:
            values[k] = as_reference(values[k])
            prepared[slots].cell = (<Ref>values[k]).cell
        else:
            prepared[slots].value = to_java(kinds[k], values[k])
        slots += 1 + is_wide(kinds[k])
    return to_python(kinds[-1], run_in_boundary(code_of(method), prepared, slots, times, kinds[-1]))


cdef Slot run_in_boundary(Code* code, Argument* arguments, int slots, i64 times, char result) except *:
    cdef JavaThread thread = current
    cdef Frame trapped = vm.frame
    cdef int frames = 1 + (site_of(trapped.ip).scope.depth if trapped.ip else 0), k
    cdef Slot* free = trapped.regs + site_of(trapped.ip).scope.top if trapped.ip else thread.stack
    cdef Slot* own = free + FRAME_LINKS
    cdef Slot* r = own + BOUNDARY_REGISTERS + FRAME_LINKS
    cdef Trap trap
    if thread.nesting == MAX_NESTING:
        raise stack_overflow()
    deepen(frames)
    own[-1].insn, own[-2].regs, own[1].i = trapped.ip, trapped.regs, trapped.calling
    r[-1].insn, r[-2].regs = boundary, own
    vm.room -= frames
    thread.nesting += 1
    try:
        for _ in range(times):
            for k in range(slots):
                r[k] = arguments[k].value
                if arguments[k].cell:
                    put_int(r + k, arguments[k].cell[0])
            vm.frame.calling = False
            trap = start_method(code, r, vm)
            while trap != RETURNED:
                recover(trap)
                trap = go(vm.frame.ip, vm.frame.regs, vm)
            if vm.tracing and not trapped.ip and result == b"L":
                catch_up()
                escape(own[0].ref)
    except JavaError:
        raise
    except BaseException:
        abandon_frames()
        raise
    finally:
        vm.frame = trapped
        vm.room += frames
        thread.nesting -= 1
    return own[0]


cdef int recover(Trap trap) except -1:
    cdef Ref exception
    if trap == THROW:
        exception = wrap(vm.frame.regs[vm.frame.ip.b].ref)
    else:
        try:
            return serve(trap)
        except JavaError as error:
            exception = error.throwable
        except RecursionError:  # some versions of Python limit their C stack too
            exception = stack_overflow().throwable
        except ClassFormatError as error:  # the constant pool is checked as it is used
            exception = throwable("java/lang/ClassFormatError", str(error)).throwable
    exception = unwind(exception)
    if exception is not None:
        raise JavaError(exception)
    return 0
