"""Links an insn on its first execution: resolves what its bytecode names, and gives it its real handler.

The handler is set last, since resolving can throw, or let another thread reach the same insn.
"""

cimport indybench.core.classfile.opcodes as op
from libc.stdlib cimport calloc, free

from indybench.core.classfile.flags cimport ACC_ABSTRACT, ACC_FINAL, ACC_INTERFACE, ACC_PRIVATE, ACC_STATIC
from indybench.core.classfile.opcodes cimport u2
from indybench.core.classfile.parser cimport STRING
from indybench.core.engine.codes cimport method_by_id, method_id
from indybench.core.engine.handlers.access cimport IN_FIELD, IN_STATIC
from indybench.core.engine.handlers.calls cimport call_handler, call_sink, unlinked
from indybench.core.engine.handlers.table cimport named
from indybench.core.engine.translate_calls cimport takes_appendix
from indybench.core.engine.translate_objects cimport accessor
from indybench.core.engine.translate_values cimport constant_index, constant_kind
from indybench.core.memory.heap cimport new_cell, new_pinned, vm
from indybench.core.memory.layout cimport DIRECT, STATIC, VIRTUAL, Dispatch, Handler, Profile, Selection
from indybench.core.memory.layout cimport address, find_selection, selection_key, site_of, u8, u64, word_of
from indybench.core.runtime.initialisation cimport depend_on
from indybench.core.runtime.loading cimport array_of, boot, class_for
from indybench.core.runtime.model cimport INITIALISED, Field, JavaClass, Method, Ref, class_at, to_java
from indybench.core.runtime.model cimport unwrap
from indybench.core.runtime.objects cimport throwable
from indybench.core.runtime.resolution cimport resolve_class, resolve_field, resolve_method, resolve_string

from indybench.core.engine import dynamic_linkage
from indybench.core.runtime import messages

cdef enum:
    NO_SHAPE = 1  # never matches, not even null's
    FIRST_SELECTIONS = 1 << 12

cdef str INCOMPATIBLE = "java/lang/IncompatibleClassChangeError"
cdef set LINKABLE = {<size_t>unlinked, <size_t>named("checkcast"), <size_t>named("instanceof")}
cdef u64 selection_count = 0


def start():
    resize_selections(FIRST_SELECTIONS)


cdef int link(Insn* insn) except -1:
    cdef Method method = <Method>site_of(insn).scope.code.method
    cdef bytes bytecode = method.bytecode.code
    cdef const u8* instruction = <const u8*>bytecode + site_of(insn).bci
    cdef int opcode = instruction[0]
    cdef Handler handler
    if opcode <= op.LDC2_W:
        handler = link_constant(insn, method.owner, constant_index(instruction))
    elif opcode <= op.PUTFIELD:
        handler = link_field(insn, method, opcode, u2(instruction + 1))
    elif opcode <= op.INVOKEDYNAMIC:
        handler = link_call(insn, method, opcode, u2(instruction + 1))
    elif opcode == op.NEWARRAY:
        if not 4 <= instruction[1] <= 11:
            raise throwable("java/lang/VerifyError", "Illegal primitive array type")
        handler = link_new_array(insn, class_for(boot, "ZCFDBSIJ"[instruction[1] - 4]))
    else:
        handler = link_class(insn, opcode, resolve_class(method.owner, u2(instruction + 1)))
    cdef JavaClass needed = class_to_initialise(method.owner, instruction)
    if needed is not None:
        depend_on(needed, insn, unlinked)
    insn.handler = <void*>handler
    if needed is None or needed.state == INITIALISED:
        method.linked[site_of(insn).bci] = True
    return 0


cdef JavaClass class_to_initialise(JavaClass referrer, const u8* instruction):
    if instruction[0] == op.NEW:
        return referrer.resolved[u2(instruction + 1)]
    if instruction[0] in (op.GETSTATIC, op.PUTSTATIC, op.INVOKESTATIC):
        return referrer.resolved[u2(instruction + 1)].owner
    return None


cdef int link_known(Insn* start, Insn* end) except -1:
    """Links the insns whose instructions have been linked before, which runs no Java code."""
    cdef Insn* insn = start
    while insn < end:
        if <size_t>insn.handler in LINKABLE:
            if (<Method>site_of(insn).scope.code.method).linked[site_of(insn).bci]:
                link(insn)
        insn += 1
    return 0


cdef Handler link_constant(Insn* insn, JavaClass owner, int index) except NULL:
    cdef char kind = constant_kind(owner.file.pool, index)
    # Either keeps the value for good. Strings are most of a start-up's constants.
    is_string = owner.file.pool.tag(index) == STRING
    value = resolve_string(owner, index) if is_string else dynamic_linkage.constant(owner, index)
    if kind == b"L" and value is not None:
        insn.address = <char*>(<Ref?>value).cell
        return accessor(kind, False, IN_STATIC)
    insn.wide = to_java(kind, value).j
    return named("load_constant")


cdef Handler link_field(Insn* insn, Method method, int opcode, int index) except NULL:
    cdef Field field = resolve_field(method.owner, index)
    cdef bint is_static = opcode <= op.PUTSTATIC, stores = opcode in (op.PUTSTATIC, op.PUTFIELD)
    if is_static != (field.flags & ACC_STATIC != 0):
        expected = "static" if is_static else "non-static"
        raise throwable(INCOMPATIBLE, f"Expected {expected} field {field.owner.java_name}.{field.name}")
    if stores and field.flags & ACC_FINAL and (problem := messages.final_field_update(method, field)):
        raise throwable("java/lang/IllegalAccessError", problem)
    if is_static:
        insn.address = address(vm, field.owner.shape.mirror) + field.offset
    else:
        insn.imm = field.offset
    return accessor(field.kind, stores, IN_STATIC if is_static else IN_FIELD)


cdef Handler link_class(Insn* insn, int opcode, JavaClass cls) except NULL:
    if opcode == op.ANEWARRAY:
        return link_new_array(insn, cls)
    if opcode in (op.CHECKCAST, op.INSTANCEOF):
        insn.callee = cls.word
        return named("checkcast" if opcode == op.CHECKCAST else "instanceof")
    insn.shape = cls.word
    if opcode == op.MULTIANEWARRAY:
        if not 0 < insn.c <= cls.name.count("["):
            raise throwable("java/lang/VerifyError", "Illegal dimension in multianewarray instruction")
        return named("new_multi_array")
    if cls.flags & (ACC_ABSTRACT | ACC_INTERFACE):
        raise throwable("java/lang/InstantiationError", cls.java_name)
    insn.imm = cls.shape.size
    return named("new_finalizable" if cls.shape.is_finalizable else "new_instance")


cdef Handler link_new_array(Insn* insn, JavaClass component) except NULL:
    cdef JavaClass cls = array_of(component)
    insn.shape, insn.c = cls.word, cls.shape.element_shift
    return named("new_array")


cdef Handler link_call(Insn* insn, Method caller, int opcode, int index) except NULL:
    cdef int bci = site_of(insn).bci
    if bci not in caller.profiles:
        site_of(insn).scope.version.stale = True
        caller.profiles.setdefault(bci, word_of(vm, resolve_call(caller, bci, opcode, index)))
    cdef Profile* profile = <Profile*>address(vm, caller.profiles[bci])
    cdef Method callee = method_by_id(profile.method)
    if profile.appendix and not insn.depth:  # the insn before the call, which loads its appendix
        insn.address = <char*>profile.appendix
        return accessor(b"L", False, IN_STATIC)
    site_of(insn).operand, insn.callee, insn.shape = word_of(vm, profile), profile.method, NO_SHAPE
    return call_sink if callee.is_sink else call_handler(<Dispatch>profile.dispatch, site_of(insn).slots)


cdef Profile* resolve_call(Method caller, int bci, int opcode, int index) except NULL:
    cdef JavaClass referrer = caller.owner
    cdef Dispatch dispatch = STATIC if opcode in (op.INVOKESTATIC, op.INVOKEDYNAMIC) else DIRECT
    cdef Word* appendix = NULL
    cdef Method callee
    if takes_appendix(referrer, index):
        if opcode == op.INVOKEDYNAMIC:
            callee, extra = dynamic_linkage.call_site(caller, bci, index)
        else:
            callee, extra = dynamic_linkage.polymorphic_call(referrer, index)
        appendix = new_cell(unwrap(extra))
    else:
        callee = resolve_method(referrer, index)
        if (opcode == op.INVOKESTATIC) != (callee.flags & ACC_STATIC != 0):
            expected = "static" if opcode == op.INVOKESTATIC else "non-static"
            raise throwable(INCOMPATIBLE, f"Expected {expected} method '{messages.method_name(callee)}'")
        through = resolve_class(referrer, referrer.file.pool.operands(index)[0])
        if opcode == op.INVOKESPECIAL:
            callee = select_special(referrer, through, callee)
        elif dispatch == DIRECT and not (callee.flags | callee.owner.flags) & (ACC_PRIVATE | ACC_FINAL):
            dispatch = VIRTUAL
    cdef Profile* profile = <Profile*>new_pinned(sizeof(Profile))
    profile.method, profile.dispatch, profile.appendix = method_id(callee), dispatch, appendix
    return profile


cdef Method select_special(JavaClass referrer, JavaClass through, Method resolved):
    """A call through a superclass starts its search just above the caller (JVMS 6.5, invokespecial)."""
    if resolved.name == "<init>" or through is referrer or through.shape.is_interface:
        return resolved
    if not referrer.is_subtype_of(through):
        return resolved
    return referrer.superclass.method(resolved.name, resolved.descriptor)


cdef int record_selection(Insn* insn, Word shape, Word resolved) except -1:
    """Stands in for vtables and itables: one hash table, filled as calls meet receivers."""
    global selection_count
    cdef JavaClass cls = class_at(shape)
    cdef Method method = method_by_id(resolved)
    if not cls.is_subtype_of(method.owner):
        message = f"Class {cls.java_name} does not implement the requested interface {method.owner.java_name}"
        raise throwable(INCOMPATIBLE, message)
    cdef Method caller = <Method>site_of(insn).scope.code.method
    opcode = None if caller.bytecode is None else caller.bytecode.code[site_of(insn).bci]
    cdef Method selected = cls.select(method, opcode == op.INVOKEINTERFACE)
    cdef Selection selection = Selection(selection_key(shape, resolved), method_id(selected))
    selection_count += 1
    if selection_count > vm.selection_mask // 4:
        resize_selections(4 * (vm.selection_mask + 1))
    find_selection(vm, selection.key)[0] = selection
    return 0


cdef int resize_selections(u64 size) except -1:
    cdef Selection* old = vm.selections
    cdef Selection* table = <Selection*>calloc(size, sizeof(Selection))
    cdef u64 k, old_size = vm.selection_mask + 1 if old else 0
    if table == NULL:
        raise MemoryError()
    vm.selections, vm.selection_mask = table, size - 1
    for k in range(old_size):
        if old[k].key:
            find_selection(vm, old[k].key)[0] = old[k]
    free(old)
    return 0
