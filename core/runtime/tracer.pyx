"""Follows traced code one bytecode at a time, and keeps the tree of calling contexts.

A traced frame has a register for its context. It starts at NULL, and is worked out from the caller's
when first needed, so returns, exceptions and thread switches need no attention.
"""

cimport cython

from indybench.core.memory.heap cimport vm
from indybench.core.memory.layout cimport NO_REGISTER, PROLOGUE, Slot, Ticks, header, i64, site_of, tick, u16
from indybench.core.memory.layout cimport Scope, u64, word_of
from indybench.core.runtime.escapes cimport catch_up, escape, peak_live_bytes, take_accounts
from indybench.core.runtime.model cimport Method, class_at
from indybench.core.runtime.stack cimport Walk, walk_from, walk_out
from indybench.core.runtime.threads cimport boundary

from array import array

cdef enum:
    MAX_REPEATS = 2  # of one call in a context's chain

cdef str LINKER = "java/lang/invoke/MethodHandleNatives"


@cython.final
cdef class Node:
    cdef Node caller
    cdef Node linkage  # the outermost call by which the VM had java.lang.invoke link something
    cdef Method method
    cdef int call_bci
    cdef Ticks ticks
    cdef i64[::1] executions  # of its method
    cdef dict callees  # by call_key
    cdef dict receivers  # of its method: by bci, the calls on each class


cdef Node root = Node()
root.callees = {}
cdef list nodes = [root]
cdef dict executions = {}, receivers = {}, copies = {}


cdef void enable() noexcept:
    global enabled
    enabled = True


cdef inline object call_key(int bci, Method method):
    return <u64>word_of(vm, method.code) << 16 | bci


cdef Node callee_of(Node caller, int bci, Method method):
    if caller.linkage is not None:  # it has thousands of chains, and only its total is wanted
        caller, bci = caller.linkage, 0
    cdef Node node = caller.callees.get(call_key(bci, method))
    if node is None:
        node = repeated_call(caller, bci, method) or new_node(caller, bci, method)
        caller.callees[call_key(bci, method)] = node
    return node


cdef Node repeated_call(Node caller, int bci, Method method):
    cdef list same = []
    cdef Node node = caller
    while node is not root:
        if node.method is method and node.call_bci == bci and node.caller.method is caller.method:
            same.append(node)
        node = node.caller
    return same[0] if len(same) >= MAX_REPEATS else None


cdef Node new_node(Node caller, int bci, Method method):
    cdef Node node = Node()
    node.caller, node.call_bci, node.method, node.callees = caller, bci, method, {}
    node.ticks.node, node.receivers = <void*>node, receivers.setdefault(method, {})
    node.linkage = caller.linkage
    if node.linkage is None and method.owner.name == LINKER and method.name.startswith("link"):
        node.linkage = node
    if method.bytecode is not None:
        if method not in executions:
            executions[method] = array("q", bytes(8 * len(method.bytecode.code)))
        node.executions = executions[method]
        node.ticks.executions = &node.executions[0]
    nodes.append(node)
    return node


cdef inline Ticks* known_context(Walk walk) noexcept:
    return walk.frame.regs[walk.scope.context].ticks if walk.scope.context else NULL


cdef inline int bci_of(Walk walk) noexcept:
    return 0 if walk.bci == PROLOGUE else walk.bci


cdef Walk skip_stubs(Walk walk) noexcept:
    while walk.scope and not walk.scope.labels:
        walk = walk_out(walk, boundary)
    return walk


cdef Node context_of(Walk walk):
    if known_context(walk):
        return <Node>known_context(walk).node
    cdef Walk caller = skip_stubs(walk_out(walk, boundary)) if walk.scope else walk
    if caller.scope and known_context(caller):  # as on entering nearly every method
        return enter(<Node>known_context(caller).node, bci_of(caller), walk.scope, walk.frame.regs)
    cdef list unknown = []
    cdef size_t scope, regs
    while walk.scope and not known_context(walk):
        unknown.append((<size_t>walk.scope, <size_t>walk.frame.regs, bci_of(walk)))
        walk = skip_stubs(walk_out(walk, boundary))
    cdef Node node = <Node>known_context(walk).node if walk.scope else root
    cdef int call_bci = bci_of(walk)
    for scope, regs, bci in reversed(unknown):
        node, call_bci = enter(node, call_bci, <Scope*>scope, <Slot*>regs), bci
    return node


cdef Node enter(Node caller, int bci, Scope* scope, Slot* regs):
    cdef Node node = callee_of(caller, bci, <Method>scope.code.method)
    if scope.context:
        regs[scope.context].ticks = &node.ticks
    return node


cdef int observe(Insn* insn) except -1:
    cdef Walk walk = walk_from(vm.frame)
    cdef Node node = context_of(walk)
    cdef dict seen
    catch_up()
    tick(&node.ticks, walk.bci)
    if vm.traced_copies != vm.copied_bytes:  # by the native that the instruction before this one called
        key = node, max(walk.bci - 1, 0)
        copies[key] = copies.get(key, 0) + vm.copied_bytes - vm.traced_copies
        vm.traced_copies = vm.copied_bytes
    if insn.b != NO_REGISTER and vm.frame.regs[insn.b].ref:
        seen = node.receivers.get(walk.bci)
        if seen is None:
            seen = node.receivers[walk.bci] = {}
        cls = class_at(header(vm, vm.frame.regs[insn.b].ref).shape)
        seen[cls] = seen.get(cls, 0) + 1
    return 0


cdef int observe_sink(Insn* insn) except -1:
    cdef u16* stack = site_of(insn).stack
    cdef int k
    catch_up()
    for k in range(stack[1] if stack else 0):
        escape(vm.frame.regs[stack[2 + stack[0] + k]].ref)
    return 0


cdef tuple place_of_allocation():
    """The context, the bci, and the native that is running there, if any."""
    cdef Walk top = walk_from(vm.frame), walk = skip_stubs(top)
    if walk.scope == NULL:
        return context_of(top), 0, None
    return context_of(walk), bci_of(walk), None if top.scope.labels else <Method>top.scope.code.method


def take():
    from indybench.core.trace import Allocation, Context, Trace

    cdef Node node, each
    peak, accounts = peak_live_bytes, take_accounts()
    cdef set used = {key[0] for key in accounts}
    for node in reversed(nodes):
        if node.ticks.bytecodes or node in used:
            used.update((node, node.caller))
    kept = [node for node in nodes if node in used and node is not root]
    index = {node: k for k, node in enumerate(kept)}
    rows = [(method, {bci: n for bci, n in enumerate(row) if n}) for method, row in executions.items()]
    trace = Trace(
        [Context(index.get(each.caller), each.call_bci, each.method, each.ticks.bytecodes) for each in kept],
        [Allocation(index[key[0]], *key[1:], *amounts) for key, amounts in accounts.items()],
        {method: row for method, row in rows if row},
        {(method, bci): seen for method, sites in receivers.items() for bci, seen in sites.items()},
        {(index[key[0]], key[1]): size for key, size in copies.items()},
        peak,
    )
    for node in kept:
        node.ticks.bytecodes = 0
        if node.method.bytecode is not None:
            node.executions[:] = 0
    for sites in receivers.values():
        sites.clear()
    copies.clear()
    return trace
