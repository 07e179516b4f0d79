"""Does what a trapped insn could not. Afterwards `vm.frame` says where to go on, unless this throws."""

cimport indybench.core.memory.layout as layout
from cpython.exc cimport PyErr_CheckSignals

from indybench.core.classfile.flags cimport ACC_STATIC
from indybench.core.engine.linker cimport link, record_selection
from indybench.core.engine.tiers cimport consider_optimising, move_to_newest_version, prepare
from indybench.core.memory.heap cimport vm
from indybench.core.memory.layout cimport Frame, Insn, Scope, Slot, is_wide, put_int, site_of
from indybench.core.runtime.allocation cimport make_room
from indybench.core.runtime.counters cimport add_flow, add_flow_after, check_budget
from indybench.core.runtime.loading cimport boot_class
from indybench.core.runtime.model cimport JavaError, Method, Ref, as_reference, class_at, to_java, to_python
from indybench.core.runtime.model cimport wrap
from indybench.core.runtime.monitors cimport enter, leave
from indybench.core.runtime.objects cimport bad_length, new_multi_array, new_object, throwable
from indybench.core.runtime.stack cimport fill_in_stack_trace
from indybench.core.runtime.threads cimport current, end_quantum, stack_frames
from indybench.core.runtime.tracer cimport observe, observe_sink

from indybench.core.classfile.descriptors import split
from indybench.core.natives._registry import find_native
from indybench.core.runtime import messages


cdef int serve(Trap trap) except -1:
    cdef Insn* insn = vm.frame.ip
    cdef Slot* r = vm.frame.regs
    cdef Scope* scope = site_of(insn).scope
    cdef int k
    if trap == layout.OBSERVE:
        observe(insn)
        vm.frame.ip += 1
    elif trap == layout.OBSERVE_SINK:
        observe_sink(insn)
        vm.frame.ip += 1
    elif trap == layout.NO_ROOM:
        make_room(vm.detail)
    elif trap == layout.NATIVE:
        call_native(<Method>scope.code.method)
    elif trap == layout.UNLINKED:
        link(insn)
    elif trap == layout.UNTRANSLATED:
        prepare(scope.code)
        vm.frame.ip = scope.code.entry
    elif trap == layout.UNSELECTED:
        record_selection(insn, vm.detail, vm.other)
    elif trap == layout.DEEPER:
        deepen(insn.depth)
    elif trap == layout.POLL:
        poll()
        consider_optimising(scope.version.root.code)
    elif trap == layout.QUANTUM_OVER:
        poll()
        end_quantum()
        move_to_newest_version()
    elif trap == layout.LOCK:
        enter(wrap(r[insn.b].ref))
        vm.frame.ip += 1
    elif trap == layout.UNLOCK:
        leave(wrap(r[insn.b].ref))
        vm.frame.ip += 1
    elif trap == layout.NEW_FINALIZABLE:
        complete(new_object(class_at(insn.shape)))
    elif trap == layout.NEW_MULTI_ARRAY:
        complete(new_multi_array(class_at(insn.shape), [r[insn.b + k].i for k in range(insn.c)]))
    elif trap == layout.RETURN_FROM_SUBROUTINE:
        k = r[insn.b].j >> 32
        add_flow_after(scope, site_of(insn).bci, -1)
        add_flow(scope, k, 1)
        vm.frame.ip = <Insn*><size_t>(<dict>scope.labels)[k]
    else:
        raise failure(trap)
    return 0


cdef failure(Trap trap):
    if trap == layout.NULL_POINTER:
        return throwable("java/lang/NullPointerException")
    if trap == layout.DIVISION_BY_ZERO:
        return throwable("java/lang/ArithmeticException", "/ by zero")
    if trap == layout.BAD_INDEX:
        message = f"Index {vm.detail} out of bounds for length {vm.other}"
        return throwable("java/lang/ArrayIndexOutOfBoundsException", message)
    if trap == layout.BAD_CAST:
        message = messages.bad_cast(class_at(vm.detail), class_at(vm.other))
        return throwable("java/lang/ClassCastException", message)
    if trap == layout.BAD_ELEMENT:
        return throwable("java/lang/ArrayStoreException", class_at(vm.detail).java_name)
    if trap == layout.BAD_LENGTH:
        return bad_length(vm.detail)
    return stack_overflow()


cdef int complete(Ref result) except -1:
    put_int(vm.frame.regs + vm.frame.ip.a, result.cell[0])
    vm.frame.ip += 1
    return 0


cdef int poll() except -1:
    PyErr_CheckSignals()
    return check_budget()


cdef int deepen(int frames) except -1:
    """Makes room for more frames, which moves the thread's deepest point."""
    cdef int missing = frames - vm.room
    if missing > 0:
        if current.deepest + missing > stack_frames:
            raise stack_overflow()
        current.deepest += missing
        vm.room = frames
    return 0


cdef stack_overflow():
    """There is no room to run its constructor, and HotSpot runs none either."""
    cdef Ref error = new_object(boot_class("java/lang/StackOverflowError"))
    fill_in_stack_trace(error)
    return JavaError(error)


cdef int bind(Method method) except -1:
    if method.replacement is None and method.owner.trusted:
        method.replacement = find_native(method.owner.name, method.name, method.descriptor)
    if method.replacement is None:
        raise throwable("java/lang/UnsatisfiedLinkError", f"'{messages.method_name(method)}'")
    parameters = enumerate(split(method.descriptor)[0], not method.flags & ACC_STATIC)
    method.text_parameters = [k for k, descriptor in parameters if descriptor == "Ljava/lang/String;"]
    return 0


cdef int call_native(Method method) except -1:
    if method.text_parameters is None:
        bind(method)
    cdef bytes kinds = method.signature()
    cdef Slot* r = vm.frame.regs
    cdef Slot* argument = r
    cdef list arguments = []
    cdef int k
    for k in range(len(kinds) - 1):
        arguments.append(to_python(kinds[k], argument[0]))
        argument += 1 + is_wide(kinds[k])
    for k in method.text_parameters:
        if arguments[k] is not None:
            arguments[k] = arguments[k].text()

    result = method.replacement(*arguments)

    cdef char kind = kinds[-1]
    if kind == b"L":
        result = as_reference(result)
    cdef Insn* call = r[-1].insn
    vm.room += call.depth
    vm.frame = Frame(call + 1, r[-2].regs, False)
    if kind != b"V":
        vm.frame.regs[call.a] = to_java(kind, result)
    return 0
