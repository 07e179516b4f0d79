"""Chooses which calls to inline. Nothing here is ever undone: whatever may change has a guard."""

from indybench.core.classfile.flags cimport ACC_STATIC, ACC_SYNCHRONIZED
from indybench.core.engine.assembler cimport Fact
from indybench.core.engine.codes cimport method_by_id
from indybench.core.engine.handlers.table cimport named
from indybench.core.engine.survey cimport Survey
from indybench.core.memory.heap cimport vm
from indybench.core.memory.layout cimport NO_REGISTER, ORDINARY_FRAME, STATIC, VIRTUAL, Scope, find_selection
from indybench.core.memory.layout cimport handle_target, header, is_subtype, member_target, selection_key
from indybench.core.runtime.counters cimport MAX_INLINED_DEPTH
from indybench.core.runtime.loading cimport boot_class
from indybench.core.runtime.model cimport INITIALISED, JavaClass, Method

# Sizes are in bytes of bytecode.
cdef enum:
    TINY = 35  # inlined however seldom it has run
    SMALL = 200
    SMALL_WITH_LOOP = 70
    BUDGET = 3000  # for one version


cdef int plan_inlining(Assembler out, Profile* profile, int base, Plan* plans) except -1:
    cdef Method method = method_by_id(profile.method)
    cdef int count = 0, k
    cdef Plan[2] candidates
    if profile.dispatch != STATIC and out.operands[base].register == NO_REGISTER:
        return 0  # a null receiver
    if method.is_polymorphic:
        count = through_handle(out, method, base, candidates)
    elif profile.dispatch == VIRTUAL:
        count = by_receiver(out, profile, base, candidates)
    elif profile.dispatch == STATIC or out.fact(out.operands[base]).non_null:
        candidates[0], count = Plan(profile.method, NULL, base, base, 0), 1
    else:
        candidates[0], count = Plan(profile.method, named("guard_non_null"), base, base, 0), 1
    cdef int accepted = 0
    for k in range(count):
        if candidates[k].method and is_worth_inlining(out, method_by_id(candidates[k].method), base):
            plans[accepted] = candidates[k]
            accepted += 1
    return accepted


cdef int by_receiver(Assembler out, Profile* profile, int base, Plan* plans) except -1:
    cdef Fact receiver = out.fact(out.operands[base])
    cdef Word[2] shapes = [profile.first, profile.second]
    cdef int k
    if receiver.shape or receiver.likely:
        shapes[:] = [receiver.shape or header(vm, receiver.likely).shape, 0]
    elif profile.many:
        return 0
    for k in range(2):
        selected = find_selection(vm, selection_key(shapes[k], profile.method)).code
        plans[k] = Plan(selected, NULL, base, base, shapes[k])
        if not receiver.shape:
            plans[k].guard = named("guard_shape")
    return 2


cdef int through_handle(Assembler out, Method linker, int base, Plan* plans) except -1:
    """LambdaForms are shared, so what a call in one has met says little. The likely handle says more."""
    cdef int subject = base if linker.name == "invokeBasic" else out.top - 1
    cdef Word likely = out.fact(out.operands[subject]).likely, shape = header(vm, likely).shape
    cdef int receiver = subject if linker.name == "linkToStatic" else base
    if not likely or out.operands[receiver].register == NO_REGISTER:
        return 0
    if linker.name == "invokeBasic" and is_subtype(vm, shape, linker.owner.word):
        target, guard = handle_target(vm, likely), "guard_handle"
    elif linker.name in ("linkToStatic", "linkToSpecial") and shape == member_name().word:
        target, guard = member_target(vm, likely), "guard_member"
    else:
        return 0
    plans[0] = Plan(target, named(guard), subject, receiver, target)
    return 1


cdef JavaClass member_name():
    return boot_class("java/lang/invoke/MemberName")


cdef bint is_worth_inlining(Assembler out, Method method, int base) except -1:
    cdef Survey survey = method.survey
    if survey is None or method.code.plain.root.labels == NULL or survey.has_subroutine:
        return False  # a native, or not yet run
    if method.flags & ACC_SYNCHRONIZED or method.flags & ACC_STATIC and method.owner.state != INITIALISED:
        return False
    cdef int size = len(method.bytecode.code), copies = 0
    cdef Scope* scope = out.scope
    while scope:
        copies += scope.code == method.code
        scope = scope.caller
    if copies > 1 or out.scope.depth >= MAX_INLINED_DEPTH or out.inlined_bytes + size > BUDGET:
        return False
    if base + method.bytecode.max_locals + method.bytecode.max_stack + 8 > ORDINARY_FRAME:
        return False
    if size <= TINY and not survey.has_loop:
        return True
    is_warm = method.code.entries + method.code.past_entries > vm.poll_mask // 16
    return is_warm and size <= (SMALL_WITH_LOOP if survey.has_loop else SMALL)
