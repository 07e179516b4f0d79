"""Finds the references in every thread's frames, exactly: a dead local keeps nothing alive."""

from indybench.core.classfile.liveness cimport live_references
from indybench.core.memory.heap cimport append, new_table
from indybench.core.memory.layout cimport NO_REGISTER, PROLOGUE, Frame, Scope, Site, site_of, u16
from indybench.core.runtime.model cimport Method
from indybench.core.runtime.threads cimport JavaThread, boundary, caller_of, innermost, threads

cdef Slots found


cdef Slots* frame_roots() except NULL:
    cdef JavaThread thread
    cdef Frame frame
    cdef Site* site
    cdef int k
    found.count = 0
    for thread in threads:
        frame = innermost(thread)
        while frame.ip:
            site = site_of(frame.ip)
            if site.roots == NULL:
                site.roots = roots_at(site)
            for k in range(site.roots[0] + (0 if frame.calling else site.roots[1])):
                append(&found, &frame.regs[site.roots[2 + k]].ref)
            frame = caller_of(frame, boundary)
    return &found


cdef u16* roots_at(Site* site) except NULL:
    cdef set held = set(), operands = set()
    cdef Scope* scope = site.scope
    cdef int bci = site.bci, k
    if site.stack:
        held.update([site.stack[2 + k] for k in range(site.stack[0])])
        operands.update([site.stack[2 + site.stack[0] + k] for k in range(site.stack[1])])
    while scope:
        held.update(live_registers(scope, bci))
        if scope.held:
            held.update([scope.held[1 + k] for k in range(scope.held[0])])
        scope, bci = scope.caller, scope.call_bci
    operands -= held
    cdef u16* roots = <u16*>new_table((2 + len(held) + len(operands)) * sizeof(u16))
    for k, register in enumerate([len(held), len(operands), *held, *operands]):
        roots[k] = register
    return roots


cdef set live_registers(Scope* scope, int bci):
    cdef Method method = <Method>scope.code.method
    if scope.locals == NULL:
        return set()
    if method.liveness is None:
        method.liveness = live_references(method.bytecode)
    live = method.liveness[0 if bci == PROLOGUE else bci]
    cdef int k
    return {scope.locals[k] for k in range(live.bit_length()) if live >> k & 1} - {NO_REGISTER}
