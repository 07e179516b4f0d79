"""Gives each method its Code, which starts as a stub of one insn.

A native's stub is all it ever has. Any other traps on the first call, to have the method translated.
"""

from cpython.ref cimport Py_INCREF

from indybench.core.classfile.flags cimport ACC_NATIVE
from indybench.core.engine.handlers.calls cimport invoke_basic, link_to_special, link_to_static
from indybench.core.engine.handlers.calls cimport link_to_virtual, native, untranslated
from indybench.core.memory.heap cimport new_code, new_insn, new_pinned, new_table, vm
from indybench.core.memory.layout cimport ALLOCATION, Insn, Tally, code_at, is_wide, site_of, word_of
from indybench.core.runtime.resolution cimport extends

from indybench.core.engine.intrinsics import arrays, lang, numbers, unsafe

cdef dict INTRINSICS = {**arrays.HANDLERS, **lang.HANDLERS, **numbers.HANDLERS, **unsafe.HANDLERS}
cdef dict LINKERS = {
    "invokeBasic": <size_t>invoke_basic,
    "linkToStatic": <size_t>link_to_static,
    "linkToSpecial": <size_t>link_to_special,
    "linkToVirtual": <size_t>link_to_virtual,
    "linkToInterface": <size_t>link_to_virtual,
}


cdef Code* code_of(Method method) except NULL:
    if method.code:
        return method.code
    cdef Code* code = new_code()
    Py_INCREF(method)
    method.code, code.method, code.mirror = code, <void*>method, method.owner.shape.mirror
    code.hidden = method.is_hidden
    code.reflective = method.hidden or is_reflective(method)

    cdef Version* stub = new_version(code)
    cdef int slots = argument_slots(method.signature())
    stub.root.held, stub.root.top = register_table(reference_arguments(method)), slots
    stub.entry = code.entry = new_insn(cold=True)
    stub.counters = <Insn**>new_table(2 * sizeof(Insn*))
    stub.counters[0], stub.entry.tally = stub.entry, new_table(sizeof(Tally))
    site_of(stub.entry).scope, site_of(stub.entry).role = stub.root, ALLOCATION
    code.newest = code.plain = stub

    key = f"{method.owner.name}.{method.name}{method.descriptor}"
    if key in INTRINSICS and method.owner.trusted and (method.flags & ACC_NATIVE or key in numbers.HANDLERS):
        stub.entry.handler, stub.entry.c = <void*><size_t>INTRINSICS[key], unsafe.KINDS.get(key, 0)
    elif method.name in LINKERS and method.is_polymorphic:
        stub.entry.handler, stub.entry.b = <void*><size_t>LINKERS[method.name], slots - 1
    elif method.flags & ACC_NATIVE or method.replacement is not None:
        stub.entry.handler = <void*>native
    else:
        stub.entry.handler = <void*>untranslated
    return code


cdef bint is_reflective(Method method) except -1:
    return (
        method.name == "invoke" and method.owner.name == "java/lang/reflect/Method"
        or extends(method.owner, "jdk/internal/reflect/MethodAccessorImpl")
        or method.has_annotation("Ljava/lang/invoke/LambdaForm$Compiled;")
    )


cpdef Word method_id(Method method) except 0:
    return word_of(vm, code_of(method))


cpdef Method method_by_id(Word id):
    return <Method>code_at(vm, id).method


cdef void close_entries(Code* code) noexcept:
    """Credits the calls so far to the newest version, before they start going to another."""
    code.newest.root.entries += code.entries
    code.past_entries += code.entries
    code.entries, code.active = 0, True


cdef Version* new_version(Code* code) except NULL:
    cdef Version* version = <Version*>new_table(sizeof(Version))
    version.root, version.older = new_scope(version, code), code.newest
    return version


cdef Scope* new_scope(Version* version, Code* code) except NULL:
    cdef Scope* scope = <Scope*>new_pinned(sizeof(Scope))
    scope.code, scope.version = code, version
    return scope


cdef u16* register_table(list registers) except NULL:
    """Their number, then the registers."""
    cdef u16* table = <u16*>new_table((1 + len(registers)) * sizeof(u16))
    cdef int k
    table[0] = len(registers)
    for k in range(len(registers)):
        table[1 + k] = registers[k]
    return table


cdef list reference_arguments(Method method):
    cdef list registers = []
    cdef int register = 0
    cdef char kind
    for kind in method.signature()[:-1]:
        if kind == b"L":
            registers.append(register)
        register += 1 + is_wide(kind)
    return registers


cdef int argument_slots(bytes kinds) noexcept:
    cdef int slots = 0, k
    for k in range(len(kinds) - 1):
        slots += 1 + is_wide(kinds[k])
    return slots
