"""Turns a method's stack bytecode into register insns.

A method is translated plainly on its first call, and again, with calls inlined, when it proves hot. No
reference is resolved here: an insn that needs one starts `unlinked` (see linker.pyx).
"""

cimport indybench.core.classfile.opcodes as op
from indybench.core.classfile.flags cimport ACC_STATIC, ACC_SYNCHRONIZED
from indybench.core.classfile.opcodes cimport LocalAccess, falls_through, length_at, local_access, s2, u2
from indybench.core.engine.assembler cimport PRIMITIVE, REFERENCE, Assembler, Operand
from indybench.core.engine.codes cimport argument_slots, close_entries, new_version, reference_arguments
from indybench.core.engine.codes cimport register_table
from indybench.core.engine.handlers.calls cimport check_frame, observe
from indybench.core.engine.handlers.table cimport named
from indybench.core.engine.survey cimport TARGET, Survey, survey_of
from indybench.core.engine.translate_calls cimport translate_call, translate_return
from indybench.core.engine.translate_control cimport fuse_comparison, translate_branch
from indybench.core.engine.translate_objects cimport translate_object_instruction
from indybench.core.engine.translate_values cimport translate_constant, translate_operation, translate_shuffle
from indybench.core.memory.heap cimport new_table
from indybench.core.memory.layout cimport FRAME_LINKS, NO_REGISTER, ORDINARY_FRAME, PROLOGUE, Code, Insn
from indybench.core.memory.layout cimport Scope, Version, u16
from indybench.core.runtime.model cimport kinds_of
from indybench.core.runtime.tracer cimport enabled as tracing

from indybench.core.errors import VerifyError

cdef enum:
    SPARE_STACK = 2  # for an appendix, or for a swap


cdef int translate(Method method, bint optimising) except -1:
    cdef Code* code = method.code
    cdef Survey survey = survey_of(method)
    # The object to unlock, in a method with subroutines a second register for each local, and the tracer's.
    cdef int extra = 1 + (method.bytecode.max_locals if survey.has_subroutine else 0) + tracing
    cdef int size = method.bytecode.max_locals + extra + method.bytecode.max_stack + SPARE_STACK
    if size + FRAME_LINKS >= NO_REGISTER:
        raise VerifyError("The frame has more than 65,000 slots")
    cdef Assembler out = Assembler(max(size, <int>ORDINARY_FRAME) if optimising else size)
    cdef Version* version = new_version(code)
    out.version, out.optimising = version, optimising
    out.scope = out.last_scope = version.root
    version.entry = out.here()

    cdef Blocks blocks = Blocks(out, method, 0)
    open_scope(blocks, extra)
    translate_prologue(blocks)
    translate_body(blocks)

    version.counters = <Insn**>new_table((len(out.counters) + 1) * sizeof(Insn*))
    for k, insn in enumerate(out.counters):
        version.counters[k] = <Insn*><size_t>insn
    if optimising:
        close_entries(code)
    else:
        code.plain = version
    code.newest, code.entry, code.inline_depth = version, version.entry, out.inline_depth
    return 0


cdef int open_scope(Blocks blocks, int extra_locals) except -1:
    """Lays out the registers. An inlined copy's arguments stay where they are, unless it stores to them."""
    cdef Assembler out = blocks.out
    cdef Scope* scope = blocks.scope
    cdef int count = blocks.method.bytecode.max_locals, base = blocks.base, k, position
    cdef int arguments = argument_slots(blocks.method.signature()) if scope.caller else 0
    scope.stack_base = base + count + extra_locals
    scope.top = scope.stack_base + blocks.method.bytecode.max_stack + SPARE_STACK
    scope.locals = <u16*>new_table(count * sizeof(u16))
    out.bci, out.top, out.operands_end = PROLOGUE, scope.stack_base, 0
    for k in reversed(range(arguments)):
        if k in blocks.survey.written:
            for position in range(base + k + 1, base + arguments):
                if out.operands[position].register == base + k:
                    out.settle(position)
            out.settle(base + k)
    for k in range(count):
        if k >= arguments or k in blocks.survey.written:
            out.operands[base + k] = Operand(base + k, PRIMITIVE, 0)
        scope.locals[k] = out.operands[base + k].register
    return 0


cdef int translate_prologue(Blocks blocks) except -1:
    cdef Assembler out = blocks.out
    cdef Method method = blocks.method
    cdef int lock = method.bytecode.max_locals, k
    cdef list held = []
    out.facts[0].non_null = not method.flags & ACC_STATIC
    if tracing:
        blocks.scope.context = blocks.scope.stack_base - 1
        out.assign(blocks.scope.context, Operand(NO_REGISTER, PRIMITIVE, 0))
    if blocks.survey.has_subroutine:
        # A subroutine's callers may disagree about a local's type, so liveness cannot find references.
        # They get registers of their own instead, which always hold one.
        blocks.reference_base, blocks.scope.locals = lock + 1, NULL
        arguments = reference_arguments(method)
        for k in range(lock):
            out.assign(lock + 1 + k, Operand(k if k in arguments else NO_REGISTER, REFERENCE, 0))
            held.append(lock + 1 + k)
    if method.flags & ACC_SYNCHRONIZED:
        k = NO_REGISTER if method.flags & ACC_STATIC else 0  # the mirror, which never moves, or `this`
        out.assign(lock, Operand(k, REFERENCE, method.code.mirror))
        held.append(lock)
    if held:
        blocks.scope.held = register_table(held)
    if blocks.scope.top + FRAME_LINKS > ORDINARY_FRAME:
        out.emit(check_frame).imm = blocks.scope.top
    if method.flags & ACC_SYNCHRONIZED:
        out.emit(named("monitorenter")).b = lock
    return 0


cdef int translate_body(Blocks blocks) except -1:
    cdef Assembler out = blocks.out
    cdef int bci = 0
    blocks.begin()
    if blocks.survey.marks[0] & TARGET:
        blocks.fall_into(0)
    while bci >= 0:
        out.bci, out.operands_end = bci, out.top
        if blocks.scope.context:
            emit_observer(blocks)
        if translate_instruction(blocks):
            bci = out.bci + length_at(blocks.code, out.bci)
            out.operands_end = 0
            if bci == len(blocks.survey.marks):  # in a class without stack maps, dead code may
                raise VerifyError("Control flow falls through code end")
            if not blocks.survey.marks[bci] & TARGET or blocks.fall_into(bci):
                continue
        bci = blocks.next_block()
    return blocks.finish()


cdef int emit_observer(Blocks blocks) except -1:
    cdef Assembler out = blocks.out
    cdef Insn* insn = out.emit(observe)
    cdef int receiver
    insn.a, insn.b, insn.c = blocks.scope.context, NO_REGISTER, out.bci
    if blocks.code[out.bci] in (op.INVOKEVIRTUAL, op.INVOKEINTERFACE):
        descriptor = blocks.method.owner.file.pool.member(u2(blocks.code + out.bci + 1))[2]
        receiver = out.top - 1 - argument_slots(kinds_of(descriptor))
        if receiver >= blocks.scope.stack_base:
            insn.b = out.operands[receiver].register
    return 0


cdef bint translate_instruction(Blocks blocks) except -1:
    """Returns whether control goes on after the instruction at `out.bci`, which fusing may advance."""
    cdef Assembler out = blocks.out
    cdef int opcode = blocks.code[out.bci]
    cdef LocalAccess access = local_access(blocks.code, out.bci)
    if access.opcode != op.NOP:
        return translate_local_access(blocks, access)
    if opcode <= op.LDC2_W:
        translate_constant(blocks, opcode)
    elif op.POP <= opcode <= op.SWAP:
        translate_shuffle(out, opcode)
    elif op.IADD <= opcode <= op.DCMPG:
        if blocks.scope.context or not fuse_comparison(blocks, opcode):
            translate_operation(out, opcode)
    elif op.IFEQ <= opcode <= op.LOOKUPSWITCH or opcode >= op.IFNULL:
        return translate_branch(blocks, opcode)
    elif op.IRETURN <= opcode <= op.RETURN:
        translate_return(blocks, opcode)
    elif op.INVOKEVIRTUAL <= opcode <= op.INVOKEDYNAMIC:
        translate_call(blocks, opcode)
    else:
        translate_object_instruction(blocks, opcode)
    return falls_through(opcode)


cdef bint translate_local_access(Blocks blocks, LocalAccess access) except -1:
    cdef Assembler out = blocks.out
    cdef bint is_reference = access.opcode in (op.ALOAD, op.ASTORE, op.RET)
    cdef int position = (blocks.reference_base if is_reference else blocks.base) + access.index
    cdef const char* kinds = "IJFDL"
    cdef Insn* insn
    if access.opcode == op.RET:
        out.settle_all()
        out.emit(named("ret")).b = position
        return False
    if access.opcode == op.IINC:
        out.release(position)
        insn = out.emit(named("iadd_constant"))
        insn.a = insn.b = position
        if blocks.code[out.bci] == op.WIDE:
            insn.wide = s2(blocks.code + out.bci + 4)
        else:
            insn.wide = <signed char>blocks.code[out.bci + 2]
    elif access.opcode >= op.ISTORE:
        out.store(position, kinds[access.opcode - op.ISTORE])
    elif blocks.scope.caller:
        out.push(out.operands[position], kinds[access.opcode - op.ILOAD])
    else:
        out.push_register(kinds[access.opcode - op.ILOAD], position)
    return True
