"""Translates branches and switches. A branch that is always taken still becomes an insn, to be counted."""

cimport indybench.core.classfile.opcodes as op
from indybench.core.classfile.opcodes cimport length_at, s4, switch_operands, target_at, target_count
from indybench.core.engine.assembler cimport Assembler, Operand
from indybench.core.engine.handlers.table cimport named
from indybench.core.engine.survey cimport TARGET
from indybench.core.memory.layout cimport NO_REGISTER, Handler, Insn, i32, i64, u8

cdef enum Condition:
    EQ, NE, LT, GE, GT, LE

cdef tuple CONDITIONS = ("eq", "ne", "lt", "ge", "gt", "le")
cdef tuple IF_NAN_IS_LOW = ("eq", "ne", "not_ge", "ge", "gt", "not_gt")
cdef tuple IF_NAN_IS_HIGH = ("eq", "ne", "lt", "not_lt", "not_le", "le")


cdef Handler test(str type_name, int condition, str form="") except NULL:
    return named(f"{type_name}_{CONDITIONS[condition]}{form}")


cdef bint translate_branch(Blocks blocks, int opcode) except -1:
    cdef Assembler out = blocks.out
    cdef int target = target_at(blocks.code, out.bci, 0), after = out.bci + length_at(blocks.code, out.bci)
    if opcode in (op.TABLESWITCH, op.LOOKUPSWITCH):
        translate_switch(blocks, opcode)
        return False
    if opcode in (op.JSR, op.JSR_W):
        out.settle_all()
        blocks.reach(after)
        out.push_constant(b"L", <i64>after << 32)  # to the collector, which reads the low half, a null
    if opcode in (op.GOTO, op.GOTO_W, op.JSR, op.JSR_W):
        blocks.branch(named("goto_"), target)
        return False
    if opcode in (op.IFNULL, op.IFNONNULL):
        return compare_with(blocks, b"L", <Condition>(opcode - op.IFNULL), 0)
    if opcode <= op.IFLE:
        return compare_with(blocks, b"I", <Condition>(opcode - op.IFEQ), 0)
    cdef char kind = b"L" if opcode >= op.IF_ACMPEQ else b"I"
    cdef Condition condition = <Condition>((opcode - op.IF_ICMPEQ) % 6)
    if out.peek(kind).register == NO_REGISTER:
        return compare_with(blocks, kind, condition, <i32>out.pop(kind).constant)
    compare_registers(blocks, kind, test("int", condition))
    return True


cdef bint compare_with(Blocks blocks, char kind, Condition condition, i32 constant) except -1:
    cdef Assembler out = blocks.out
    cdef int target = target_at(blocks.code, out.bci, 0)
    cdef Operand left = out.pop(kind)
    cdef Insn* insn
    if left.register == NO_REGISTER or kind == b"L" and out.fact(left).non_null:
        if not holds(condition, <i32>left.constant if left.register == NO_REGISTER else 1, constant):
            return True
        blocks.branch(named("goto_"), target)
        return False
    insn = blocks.branch(test("int", condition, "_constant"), target)
    insn.b, insn.imm = left.register, constant
    if kind == b"L" and condition == EQ:
        out.facts[left.register].non_null = True
    return True


cdef bint holds(Condition condition, i32 x, i32 y) noexcept:
    cdef bint[6] outcomes = [x == y, x != y, x < y, x >= y, x > y, x <= y]
    return outcomes[<int>condition]


cdef int compare_registers(Blocks blocks, char kind, Handler handler) except -1:
    cdef int right = blocks.out.pop_register(kind), left = blocks.out.pop_register(kind)
    cdef Insn* insn = blocks.branch(handler, target_at(blocks.code, blocks.out.bci, 0))
    insn.b, insn.c = left, right
    return 0


cdef bint fuse_comparison(Blocks blocks, int opcode) except -1:
    cdef Assembler out = blocks.out
    cdef int condition = blocks.code[out.bci + 1] - op.IFEQ, left
    cdef Operand right
    cdef Insn* insn
    if opcode not in (op.LCMP, op.DCMPL, op.DCMPG) or not op.IFEQ <= blocks.code[out.bci + 1] <= op.IFLE:
        return False
    if blocks.survey.marks[out.bci + 1] & TARGET:
        return False
    out.bci += 1
    right = out.peek(b"J")[0]
    if opcode != op.LCMP:
        handler = named("double_" + (IF_NAN_IS_LOW if opcode == op.DCMPL else IF_NAN_IS_HIGH)[condition])
        compare_registers(blocks, b"D", handler)
    elif right.register == NO_REGISTER and right.constant == <i32>right.constant:
        out.pop(b"J")
        left = out.pop_register(b"J")
        insn = blocks.branch(test("long", condition, "_constant"), target_at(blocks.code, out.bci, 0))
        insn.b, insn.imm = left, right.constant
    else:
        compare_registers(blocks, b"J", test("long", condition))
    return True


cdef int translate_switch(Blocks blocks, int opcode) except -1:
    cdef Assembler out = blocks.out
    cdef const u8* table = switch_operands(blocks.code, out.bci)
    cdef int key = out.pop_register(b"I"), cases = target_count(blocks.code, out.bci) - 1, k
    out.settle_all()
    cdef Insn* insn = out.emit(named("tableswitch" if opcode == op.TABLESWITCH else "lookupswitch"))
    insn.b, insn.imm, insn.wide = key, s4(table + 4), cases
    for k in range(cases + 1):
        insn = blocks.branch(named("goto_"), target_at(blocks.code, out.bci, k))
        if opcode == op.LOOKUPSWITCH:
            insn.imm = s4(table + 8 * k)
    return 0
