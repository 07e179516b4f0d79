"""Works out how often each bytecode ran, from a few counters.

Handlers count only calls and taken branches. A harvest enters those into each scope's `flow`: the change
in the number of executions at each bci. Flow comes in at the entry and at a branch's target, and goes out
after a taken branch, a return or an instruction that threw. The running sum over the method is then each
instruction's exact count, whatever insns it became. A frame still on a stack counts as leaving after its
current instruction, and as coming back there for the next harvest.

Counters are always on. Between two harvests, either everything that runs is kept or nothing is.
"""

from libc.stdlib cimport calloc, free

from indybench.core.classfile.opcodes cimport ALOAD_3, ASTORE_3, GOTO, IFEQ, IFNE, INVOKEDYNAMIC
from indybench.core.classfile.opcodes cimport INVOKEVIRTUAL, IRETURN, ISTORE, POP, RETURN, SWAP, leaves_method
from indybench.core.classfile.opcodes cimport length_at
from indybench.core.memory.heap cimport code_count, codes, vm
from indybench.core.memory.layout cimport BRANCH, GUARD, PROLOGUE, Code, Insn, Site, Tally, address
from indybench.core.memory.layout cimport i32, site_of, tally_of, u8, u32
from indybench.core.runtime.allocation cimport conceal_allocation
from indybench.core.runtime.escapes cimport account_for, begin_block, watch_stores
from indybench.core.runtime.loading cimport boot_class
from indybench.core.runtime.model cimport Method
from indybench.core.runtime.stack cimport Walk, walk_from, walk_out
from indybench.core.runtime.threads cimport JavaThread, boundary, current, innermost, stack_frames
from indybench.core.runtime.threads cimport threads
from indybench.core.runtime.tracer cimport enabled as tracer_enabled, place_of_allocation

from indybench.core.errors import BudgetExceededError
from indybench.core.runtime import host

cdef enum:
    HASH_SEED = 0x2545F491
    POLLS_PER_BUDGET_CHECK = 256
    BYTES_PER_BYTECODE = 64  # so many, allocated or copied, take about as long and cost as much of the budget
    UNPREEMPTED = 1 << 30

spun_classes = []

cdef bint counting  # between start_counting and stop_counting
cdef bint concealed  # a service thread or an uncounted region is running
cdef u32 phase, other_hash_state = HASH_SEED + 1
cdef list profiled = []
cdef dict totals = dict.fromkeys(
    ["copied_bytes", "max_depth", "classes_loaded", "classes_spun", "bootstrap_calls"], 0
)
cdef dict before_region = {}  # by thread: its fuel and deepest point
cdef dict watched = {}  # by thread that has run while counting: the depth beyond which it is followed
cdef i64 executed, polls
cdef u64 harvested_copies
cdef object budget, budget_end


cdef inline bint keeping() noexcept:
    return counting and not concealed


cdef inline int code_length(Method method) noexcept:
    return 1 if method.bytecode is None else len(method.bytecode.code)


cdef void* zeroed(size_t count, size_t size) except NULL:
    cdef void* memory = calloc(count, size)
    if memory == NULL:
        raise MemoryError()
    return memory


cdef int add_flow(Scope* scope, int bci, i64 amount) except -1:
    if scope.flow == NULL:
        scope.flow = <i64*>zeroed(code_length(<Method>scope.code.method) + 1, sizeof(i64))
    scope.flow[bci] += amount
    scope.version.active = scope.version.root.code.active = True
    return 0


cdef int add_flow_after(Scope* scope, int bci, i64 amount) except -1:
    if scope.labels == NULL:  # a stub
        return 0
    cdef Method method = <Method>scope.code.method
    cdef const u8* code = method.bytecode.code
    if bci == PROLOGUE:
        return add_flow(scope, 0, amount)
    return add_flow(scope, bci + length_at(code, bci), 0 if leaves_method(code[bci]) else amount)


cdef Method profile_of(Code* code):
    cdef Method method = <Method>code.method
    if method.executions == NULL:
        method.executions = <i64*>zeroed(code_length(method), sizeof(i64))
        method.allocations = <Tally*>zeroed(code_length(method), sizeof(Tally))
        profiled.append(method)
    return method


cdef int keep_allocation(Site* site, u64 size, u64 objects) except -1:
    cdef Method method = profile_of(site.scope.code)
    cdef Tally* tally = method.allocations + (0 if site.bci == PROLOGUE else site.bci)
    tally.bytes += size
    tally.objects += objects
    return 0


cdef int charge(u64 size) except -1:
    if vm.tracing and vm.frame.ip:
        account_for(place_of_allocation(), boot_class("java/lang/Class"), size)[2] += size
    return count_allocation(size)


cdef int count_allocation(u64 size) except -1:
    """Counts an object that a slow path made against the instruction that trapped."""
    if keeping() and vm.frame.ip:
        keep_allocation(site_of(vm.frame.ip), size, 1)
    return 0


cdef int harvest() except -1:
    global harvested_copies
    cdef Code* code
    cdef Version* version
    cdef size_t k
    adjust_live_frames(-1)
    for k in range(code_count):
        code = codes + k
        if code.entries or code.active:
            code.newest.root.entries += code.entries
            code.newest.active = True
            version = code.newest
            while version:
                if version.active or version.root.entries:
                    harvest_version(version)
                version = version.older
            code.past_entries += code.entries
            code.entries = code.active = 0
    adjust_live_frames(1)
    if keeping():
        totals["copied_bytes"] += vm.copied_bytes - harvested_copies
    harvested_copies = vm.copied_bytes
    return 0


cdef int adjust_live_frames(i64 amount) except -1:
    cdef JavaThread thread
    cdef Walk walk
    for thread in threads:
        walk = walk_from(innermost(thread))
        while walk.scope:
            add_flow_after(walk.scope, walk.bci, amount)
            walk = walk_out(walk, boundary)
    return 0


cdef int harvest_version(Version* version) except -1:
    cdef Insn** counter = version.counters
    cdef Scope* scope = version.root
    while counter and counter[0]:
        harvest_insn(counter[0])
        counter += 1
    while scope:
        if scope.unconditional and scope.caller.flow:
            scope.entries = scope.caller.flow[scope.call_bci]
        if scope.labels and (scope.entries or scope.flow):
            sum_flow(scope)
        scope.entries = 0
        scope = scope.next
    scope = version.root
    while scope:
        free(scope.flow)
        scope.flow, scope = NULL, scope.next
    version.active = False
    return 0


cdef int harvest_insn(Insn* insn) except -1:
    cdef Site* site = site_of(insn)
    cdef Tally* tally = tally_of(insn)
    if site.role == BRANCH:
        if insn.taken:
            add_flow_after(site.scope, site.bci, -<i64>insn.taken)
            add_flow(site.scope, site.operand, insn.taken)
            insn.taken = 0
    elif site.role == GUARD:
        (<Scope*>address(vm, site.operand)).entries += insn.taken
        insn.taken = 0
    elif tally.objects:
        if keeping():
            keep_allocation(site, tally.bytes, tally.objects)
        tally[0] = Tally(0, 0)
    return 0


cdef int sum_flow(Scope* scope) except -1:
    """Leaves each instruction's executions in `flow`, where the scopes inlined there find them."""
    global executed
    cdef bytes bytecode = (<Method>scope.code.method).bytecode.code
    cdef const u8* code = bytecode
    cdef Method kept = profile_of(scope.code) if keeping() else None
    cdef i64 running = 0
    cdef int bci = 0
    add_flow(scope, 0, scope.entries)
    while bci < len(bytecode):
        running += scope.flow[bci]
        scope.flow[bci] = running
        executed += running
        if kept is not None:
            kept.executions[bci] += running
        if leaves_method(code[bci]):
            running = 0
        bci += length_at(code, bci)
    return 0


cdef void set_deepest(int deepest) noexcept:
    vm.room += deepest - current.deepest
    current.deepest = deepest


cdef int watch_depth() except -1:
    """Frames that a thread already has may have callees inlined, which need room that nothing watches."""
    cdef int depth = 0
    if vm.frame.ip:
        depth = current.deepest - vm.room + site_of(vm.frame.ip).scope.depth + MAX_INLINED_DEPTH
    watched[current] = depth = min(depth, stack_frames)
    set_deepest(depth)
    return 0


cdef int collect_depths() except -1:
    cdef JavaThread thread
    for thread, start in watched.items():
        deepest = thread.deepest
        if thread is current:
            set_deepest(stack_frames)
        elif thread in before_region:
            fuel, deepest = before_region[thread]
            before_region[thread] = fuel, stack_frames
        else:
            thread.room, thread.deepest = thread.room + stack_frames - thread.deepest, stack_frames
        if deepest > start:
            totals["max_depth"] = max(totals["max_depth"], deepest)
    watched.clear()
    return 0


def start_counting():
    global counting
    harvest()
    counting = True
    if tracer_enabled:
        begin_block()
    update_tracing()
    watch_depth()


def stop_counting():
    global counting
    harvest()
    counting = False
    update_tracing()
    collect_depths()


cpdef begin_uncounted():
    current.uncounted += 1
    if current.uncounted == 1:
        before_region[current] = vm.fuel, current.deepest
        vm.fuel = UNPREEMPTED
        note_switch()


cpdef end_uncounted():
    cdef i32 fuel, deepest
    current.uncounted -= 1
    if current.uncounted == 0:
        fuel, deepest = before_region.pop(current)
        vm.fuel = fuel
        set_deepest(deepest)
        note_switch()


cdef int note_switch() except -1:
    """Concealed work has a hash sequence of its own and does not move the clock."""
    global concealed, other_hash_state
    if concealed != (current.is_service or current.uncounted > 0):
        if counting:
            harvest()
        concealed = not concealed
        vm.hash_state, other_hash_state = other_hash_state, vm.hash_state
        host.clock.concealed = concealed
        conceal_allocation(concealed)
        update_tracing()
    if keeping() and current not in watched:
        watch_depth()
    return 0


cdef int update_tracing() except -1:
    vm.tracing, vm.traced_copies = tracer_enabled and keeping(), vm.copied_bytes
    return watch_stores(vm.tracing)


def reseed_hashes():
    """Each phase has a sequence of its own, or its objects would all collide with an earlier phase's."""
    global phase
    phase += 1
    vm.hash_state = phase * <u32>HASH_SEED


def count_spun_class(cls):
    spun_classes.append(cls)
    totals["classes_spun"] += keeping()


cdef count_boot_class():
    totals["classes_loaded"] += keeping()


def count_class_from_class_path():
    """The work of loading it is concealed, but the class itself counts."""
    if counting and not current.is_service:
        totals["classes_loaded"] += 1


def count_bootstrap():
    if keeping():
        totals["bootstrap_calls"] += 1


def set_budget(bytecodes):
    global budget, budget_end, polls
    harvest()
    budget, budget_end, polls = bytecodes, None if bytecodes is None else spent() + bytecodes, 0


cdef inline i64 spent() noexcept:
    cdef u64 allocated = vm.top - <char*>vm + vm.reclaimed
    return executed + <i64>((allocated + vm.copied_bytes) // BYTES_PER_BYTECODE)


cdef int check_budget() except -1:
    global polls
    polls += 1
    if budget is not None and polls % POLLS_PER_BUDGET_CHECK == 0:
        harvest()
    return spend(0)


cdef int spend(i64 bytecodes) except -1:
    global executed
    executed += bytecodes
    if budget is not None and spent() > budget_end:
        raise BudgetExceededError(f"stopped after more than {budget:,} bytecodes")
    return 0


def take_totals():
    taken = dict(totals)
    totals.update(dict.fromkeys(totals, 0))
    return taken


def take_profile():
    cdef Method method
    profile = [(method, *summarise(method), count_glue(method)) for method in profiled]
    drop_profile()
    return profile


def drop_profile():
    cdef Method method
    for method in profiled:
        free(method.executions)
        free(method.allocations)
        method.executions = method.allocations = NULL
    profiled.clear()


cdef tuple summarise(Method method):
    cdef dict lines = {}, calls = {}
    cdef list sums
    cdef int bci
    for bci in range(code_length(method)):
        if method.executions[bci] or method.allocations[bci].objects:
            line = None if method.bytecode is None else method.bytecode.line_at(bci)
            sums = lines.setdefault(line, [0, 0, 0])
            sums[0] += method.executions[bci]
            sums[1] += method.allocations[bci].bytes
            sums[2] += method.allocations[bci].objects
        if method.executions[bci] and INVOKEVIRTUAL <= <int>method.bytecode.code[bci] <= INVOKEDYNAMIC:
            calls[bci] = method.executions[bci]
    return lines, calls


cdef i64 count_glue(Method method) except -1:
    """See Counts.glue_bytecodes. A return stands for its invoke too, so that a native's call is no glue."""
    if method.bytecode is None:
        return 0
    cdef const u8* code = method.bytecode.code
    cdef i64 glue = 0
    cdef int bci, opcode
    cdef bint after_call = False
    for bci in range(code_length(method)):
        if method.executions[bci]:
            opcode = code[bci]
            if opcode <= ALOAD_3 or ISTORE <= opcode <= ASTORE_3 or POP <= opcode <= SWAP or opcode == GOTO:
                glue += method.executions[bci]
            elif after_call and opcode in (IFEQ, IFNE):
                glue += method.executions[bci]
            elif IRETURN <= opcode <= RETURN:
                glue += 2 * method.executions[bci]
            after_call = INVOKEVIRTUAL <= opcode <= INVOKEDYNAMIC
    return glue
