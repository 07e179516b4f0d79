"""Finds the handler for an exception, leaving frames until there is one."""

from indybench.core.classfile.flags cimport ACC_SYNCHRONIZED
from indybench.core.memory.heap cimport vm
from indybench.core.memory.layout cimport PROLOGUE, Frame, Insn, Scope, header, is_subtype, put_int
from indybench.core.runtime.counters cimport add_flow, add_flow_after
from indybench.core.runtime.model cimport JavaClass, JavaError, Method, wrap
from indybench.core.runtime.monitors cimport leave
from indybench.core.runtime.resolution cimport resolve_class
from indybench.core.runtime.stack cimport Walk, walk_from, walk_out
from indybench.core.runtime.threads cimport boundary


cdef Ref unwind(Ref exception):
    """Leaves `vm.frame` at the handler and returns None, or returns what reaches the boundary."""
    cdef Walk catcher
    cdef int handler
    while True:
        # Searching can run Java code, so the counters hear of it only once it is over.
        catcher, handler = walk_from(vm.frame), -1
        while True:
            if catcher.scope.code.has_handlers and catcher.scope.labels:
                try:
                    handler = find_handler(catcher, exception)
                except JavaError as error:
                    exception = error.throwable
            if handler >= 0 or not catcher.scope.caller:
                break
            catcher = walk_out(catcher, boundary)
        if handler < 0 and catcher.scope.held:
            exception = unlock(catcher) or exception

        stop_scopes(catcher.scope)
        if handler >= 0:
            add_flow(catcher.scope, handler, 1)
            put_int(vm.frame.regs + catcher.scope.stack_base, exception.cell[0])
            vm.frame.ip, vm.frame.calling = <Insn*><size_t>(<dict>catcher.scope.labels)[handler], False
            return None
        if not pop_frame():
            return exception


cdef int abandon_frames() except -1:
    """When the VM halts, the frames up to the boundary run no further, and the counts must say so."""
    stop_scopes(NULL)
    while pop_frame():
        stop_scopes(NULL)
    return 0


cdef int stop_scopes(Scope* last) except -1:
    """Ends the flow through the top frame's scopes, from the innermost to `last` or the root."""
    cdef Walk walk = walk_from(vm.frame)
    add_flow_after(walk.scope, walk.bci, -1)
    while walk.scope != last and walk.scope.caller:
        walk = walk_out(walk, boundary)
        add_flow_after(walk.scope, walk.bci, -1)
    return 0


cdef bint pop_frame() noexcept:
    """Returns False at the boundary."""
    vm.frame = Frame(vm.frame.regs[-1].insn, vm.frame.regs[-2].regs, True)
    vm.room += vm.frame.ip.depth
    return vm.frame.ip != boundary


cdef int find_handler(Walk walk, Ref exception) except -2:
    cdef Method method = <Method>walk.scope.code.method
    cdef int start, end, handler, catch_type
    for start, end, handler, catch_type in method.bytecode.handlers:
        if start <= walk.bci < end and (not catch_type or catches(method.owner, catch_type, exception)):
            return handler
    return -1


cdef bint catches(JavaClass owner, int catch_type, Ref exception) except -1:
    cdef JavaClass wanted = resolve_class(owner, catch_type)
    return is_subtype(vm, header(vm, exception.cell[0]).shape, wanted.word)


cdef Ref unlock(Walk walk):
    """Leaves a synchronized method's monitor. Returns the exception if that fails."""
    cdef Method method = <Method>walk.scope.code.method
    if method.flags & ACC_SYNCHRONIZED and walk.scope.labels and walk.bci != PROLOGUE:
        try:
            leave(wrap(vm.frame.regs[method.bytecode.max_locals].ref))
        except JavaError as error:
            return error.throwable
    return None
