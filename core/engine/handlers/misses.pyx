"""Where handlers go when a check or an inline cache fails.

In a module of their own these cannot be inlined, so the handlers need no stack frame for them.
"""

from indybench.core.engine.handlers.steps cimport go, step, to_int, trap, trap_with
from indybench.core.memory.layout cimport BAD_CAST, BAD_ELEMENT, BAD_INDEX, NULL_POINTER, UNLINKED, UNSELECTED
from indybench.core.memory.layout cimport Profile, Site, Word, address, find_selection, header, is_subtype
from indybench.core.memory.layout cimport selection_key, shape_of, site_of, u32


cdef Trap missing(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    if not r[i.b].ref:
        return trap(i, r, vm, NULL_POINTER)
    return trap_with(i, r, vm, BAD_INDEX, r[i.c].i, header(vm, r[i.b].ref).length)

cdef Trap check_element(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    cdef Word element = header(vm, r[i.a].ref).shape
    if <u32>r[i.c].i >= <u32>header(vm, r[i.b].ref).length:
        return missing(i, r, vm)
    if element and not is_subtype(vm, element, shape_of(vm, r[i.b].ref).component):
        return trap_with(i, r, vm, BAD_ELEMENT, element, 0)
    i.shape, i.callee = header(vm, r[i.b].ref).shape, element
    return go(i, r, vm)

# A type test is linked only once it meets an object: null needs no class.

cdef Trap check_cast(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    cdef Word shape = header(vm, r[i.b].ref).shape
    if shape:
        if not i.callee:
            return trap(i, r, vm, UNLINKED)
        if not is_subtype(vm, shape, i.callee):
            return trap_with(i, r, vm, BAD_CAST, shape, i.callee)
        i.shape = shape
    return step(i, r, vm)

cdef Trap check_instance(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    cdef Word shape = header(vm, r[i.b].ref).shape
    if not shape:
        return to_int(i, r, vm, go, False)
    if not i.callee:
        return trap(i, r, vm, UNLINKED)
    i.shape, i.e = shape, is_subtype(vm, shape, i.callee)
    return to_int(i, r, vm, go, i.e)

cdef Trap select(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    """Refills a virtual call's inline cache, and tries the call again."""
    cdef Site* site = site_of(i)
    cdef Profile* profile = <Profile*>address(vm, site.operand)
    cdef Word shape = header(vm, r[i.b].ref).shape
    if not shape:
        return trap(i, r, vm, NULL_POINTER)
    cdef Word selected = find_selection(vm, selection_key(shape, profile.method)).code
    if not selected:
        return trap_with(i, r, vm, UNSELECTED, shape, profile.method)
    if not profile.many and shape != profile.first and shape != profile.second:
        site.scope.version.stale = True
        if not profile.first:
            profile.first = shape
        elif not profile.second:
            profile.second = shape
        else:
            profile.many = True
    i.shape, i.callee = shape, selected
    return go(i, r, vm)
