"""Translates calls and returns, and puts inlined copies in place of calls.

A copy's locals start where the call's arguments are, and its result ends up in the first of those places.
Guards lead into the copies; when they all fail, the call is made out of line:

    guard ──────> guard ──────> call (cold)
    first copy    second copy   jump ──┐
    jump ───────> the code after <─────┘
"""

cimport cython
cimport indybench.core.classfile.opcodes as op
from libc.string cimport memcpy

from indybench.core.classfile.flags cimport ACC_SYNCHRONIZED
from indybench.core.classfile.opcodes cimport u2
from indybench.core.classfile.parser cimport INVOKE_DYNAMIC, ConstantPool
from indybench.core.engine.assembler cimport PRIMITIVE, Assembler, Fact, Operand
from indybench.core.engine.codes cimport method_by_id, new_scope, register_table
from indybench.core.engine.handlers.calls cimport MAX_INLINE_SLOTS
from indybench.core.engine.handlers.calls cimport return_value, return_void, unlinked
from indybench.core.engine.handlers.table cimport named
from indybench.core.engine.inlining cimport Plan, plan_inlining
from indybench.core.engine.translate_values cimport translate_operation
from indybench.core.engine.translator cimport open_scope, translate_body
from indybench.core.memory.heap cimport vm
from indybench.core.memory.layout cimport FRAME_LINKS, GUARD, NO_REGISTER, Insn, Profile, Scope, Word
from indybench.core.memory.layout cimport address, header, site_of, word_of
from indybench.core.runtime.loading cimport boot, find_class
from indybench.core.runtime.model cimport Method, kinds_of

from indybench.core.errors import VerifyError


cpdef bint takes_appendix(JavaClass referrer, int index) except -1:
    """Whether the JDK links the call, to an adapter with an extra last argument."""
    if referrer.file.pool.tag(index) == INVOKE_DYNAMIC:
        return True
    cdef str owner = referrer.file.pool.class_name(referrer.file.pool.operands(index)[0])
    if not (owner.endswith("Handle") and owner.startswith("java/lang/invoke/")):
        return False
    _, name, descriptor = referrer.file.pool.member(index)
    cdef JavaClass cls = find_class(boot, owner)
    cdef Method method = None if cls is None else cls.find_method(name, descriptor)
    return method is not None and method.is_polymorphic and not name.startswith(("invokeBasic", "linkTo"))


cdef int translate_call(Blocks blocks, int opcode) except -1:
    cdef Assembler out = blocks.out
    cdef ConstantPool pool = blocks.method.owner.file.pool
    cdef int index = u2(blocks.code + out.bci + 1), count = 0, k
    cdef bytes kinds = kinds_of(pool.name_and_type(pool.operands(index)[1])[1])
    cdef Word known = blocks.method.profiles.get(out.bci, 0)
    cdef Profile* profile = <Profile*>address(vm, known)
    cdef Plan[2] plans
    if (opcode == op.INVOKEDYNAMIC) != (pool.tag(index) == INVOKE_DYNAMIC):
        raise VerifyError("Illegal type at constant pool entry")
    if opcode != op.INVOKESTATIC and opcode != op.INVOKEDYNAMIC:
        kinds = b"L" + kinds
    if takes_appendix(blocks.method.owner, index):
        out.produce(unlinked, b"L")  # links the call after it too
        out.operands_end, kinds = out.top, kinds[:-1] + b"L" + kinds[-1:]
        if known and profile.appendix[0]:
            out.facts[out.top - 1] = Fact(True, header(vm, profile.appendix[0]).shape, 0, profile.appendix[0])
    for k in reversed(range(len(kinds) - 1)):
        out.pop(kinds[k])
    cdef int base = out.top
    out.top = out.operands_end
    if known and out.optimising and not method_by_id(profile.method).is_sink:
        count = plan_inlining(out, profile, base, plans)
    if count:
        return inline_call(out, plans, count, base, kinds[-1])
    emit_call(out, base, kinds[-1])
    return 0


cdef Insn* emit_call(Assembler out, int base, char result) except NULL:
    cdef int slots = out.top - base, k
    cdef list registers = []
    for k in range(base, out.top):
        if out.operands[k].register == NO_REGISTER:
            out.settle(k)
        registers.append(0 if out.operands[k].register == NO_REGISTER else out.operands[k].register)
    out.operands_end, out.top = out.top, base
    cdef Insn* insn = out.produce(unlinked, result)
    insn.frame, insn.depth = base + slots + FRAME_LINKS, out.scope.depth + 1
    site_of(insn).slots = min(slots, 255)
    if slots > MAX_INLINE_SLOTS:
        insn.b, insn.f = registers[0], slots
        insn.imm = <char*>(register_table(registers) + 1) - <char*>insn
    else:
        insn.b, insn.c, insn.d, insn.e, insn.f = registers + [0] * (MAX_INLINE_SLOTS - slots)
    return insn


@cython.final
cdef class Call:
    """The state just before a call, from which each of its copies and its bypass start."""

    cdef Assembler out
    cdef Scope* scope
    cdef int bci, base, top
    cdef bytes arguments, facts

    def __cinit__(self, Assembler out, int base):
        self.out, self.scope, self.bci, self.base, self.top = out, out.scope, out.bci, base, out.top
        self.arguments = (<char*>(out.operands + base))[:(out.top - base) * sizeof(Operand)]
        self.facts = out.save_facts(out.top)

    cdef void rewind(self) noexcept:
        self.out.scope, self.out.bci = self.scope, self.bci
        self.out.top = self.out.operands_end = self.top
        memcpy(self.out.operands + self.base, <char*>self.arguments, len(self.arguments))
        self.out.restore_facts(self.facts)


cdef int inline_call(Assembler out, Plan* plans, int count, int base, char result) except -1:
    cdef Call call = Call(out, base)
    cdef Insn* bypass = NULL
    cdef Insn* guard = NULL
    cdef Blocks copy = None
    cdef list exits = []
    cdef size_t exit
    cdef int k
    if plans[0].guard:
        out.cold = True
        bypass = out.here()
        emit_call(out, base, result)
        if plans[0].guard != named("guard_non_null"):  # else the call can only throw
            exits.append(<size_t>out.emit(named("jump")))
        out.cold = False
    for k in range(count):
        if k:
            exits.append(<size_t>out.emit(named("jump")))
            guard.target = out.here()
        call.rewind()
        if plans[k].guard:
            guard = emit_guard(out, plans + k, base)
            guard.target = bypass
        copy = open_copy(out, method_by_id(plans[k].method), base, guard)
        copy.result, copy.exits = result, exits
        translate_body(copy)

    cdef Word likely = out.facts[base].likely
    if exits:
        call.rewind()
        out.facts[base] = Fact(False, 0, 0, likely)
    for exit in exits:
        (<Insn*>exit).target = out.here()
    out.scope, out.bci, out.top = call.scope, call.bci, base
    return 0 if result == b"V" else out.push(copy.value, result)


cdef Insn* emit_guard(Assembler out, Plan* plan, int base) except NULL:
    cdef Insn* guard = out.emit(plan.guard)
    guard.a = out.operands[plan.receiver].register
    guard.b, guard.imm = out.operands[plan.subject].register, plan.expected
    out.facts[guard.a].non_null = True
    if plan.guard == named("guard_shape"):
        out.facts[guard.b].shape = plan.expected
    return guard


cdef Blocks open_copy(Assembler out, Method method, int base, Insn* guard):
    cdef Scope* scope = new_scope(out.version, method.code)
    scope.caller, scope.call_bci, scope.depth = out.scope, out.bci, out.scope.depth + 1
    scope.held = register_table(out.references(out.scope.stack_base, base))
    scope.unconditional = guard == NULL
    if guard:
        out.count(guard, GUARD, word_of(vm, scope))
    out.last_scope.next = scope
    out.scope = out.last_scope = scope
    out.inline_depth = max(out.inline_depth, scope.depth)
    out.inlined_bytes += len(method.bytecode.code)
    out.producer = NULL
    cdef Blocks copy = Blocks(out, method, base)
    copy.value = Operand(base, PRIMITIVE, 0)
    open_scope(copy, 0)
    return copy


cdef int translate_return(Blocks blocks, int opcode) except -1:
    cdef Assembler out = blocks.out
    cdef char declared = blocks.method.signature()[-1], kind = (<const char*>"IJFDLV")[opcode - op.IRETURN]
    cdef int register
    if kind != (ord("I") if declared in b"ZBCS" else declared):
        raise VerifyError("Wrong return type in function")
    if kind != declared and not blocks.method.owner.trusted:  # javac's own output is narrow already
        narrow(out, declared)
    if blocks.scope.caller:
        return leave_copy(blocks, kind)
    if blocks.method.flags & ACC_SYNCHRONIZED:
        out.operands_end = 0
        out.emit(named("monitorexit")).b = blocks.method.bytecode.max_locals
    if kind == b"V":
        out.emit(return_void)
    else:
        register = out.pop_register(kind)
        out.emit(return_value).b = register
    return 0


cdef int narrow(Assembler out, char kind) except -1:
    """As ireturn must (JVMS 6.5)."""
    if out.peek(b"I").register == NO_REGISTER and out.peek(b"I").constant in (0, 1):
        return 0
    if kind == b"Z":
        out.push_constant(b"I", 1)
        return translate_operation(out, op.IAND)
    return translate_operation(out, op.I2B if kind == b"B" else op.I2C if kind == b"C" else op.I2S)


cdef int leave_copy(Blocks copy, char kind) except -1:
    cdef Assembler out = copy.out
    cdef Operand value
    if kind != b"V" and copy.result != b"V":
        value = out.peek(kind)[0]
        if not copy.exits and not copy.pending and not copy.base <= value.register != NO_REGISTER:
            copy.value = value  # the only way out, and the value lies outside the copy
        else:
            out.store(copy.base, kind)
    if copy.pending:
        copy.exits.append(<size_t>out.emit(named("jump")))
    return 0
