"""Translates constants, stack shuffles and arithmetic."""

cimport indybench.core.classfile.opcodes as op
from indybench.core.classfile.opcodes cimport s2, u2
from indybench.core.classfile.parser cimport CLASS, DOUBLE, DYNAMIC, INTEGER
from indybench.core.engine.assembler cimport Fact, Operand
from indybench.core.engine.handlers.table cimport named_or_null
from indybench.core.engine.handlers.calls cimport unlinked
from indybench.core.memory.layout cimport NO_REGISTER, Handler, Insn, i32, i64, is_wide, u32
from indybench.core.runtime.model cimport JavaClass, kind_of, to_java

from indybench.core.classfile.opcodes import NAMES
from indybench.core.errors import VerifyError

cdef struct Signature:
    char left, right, result  # kinds; `right` is 0 if there is one operand

cdef Signature[256] signatures
cdef Handler[256] on_registers, on_constant  # NULL where there is no such form


cdef Signature signature_of(str mnemonic) except *:
    cdef dict kinds = {"l": ord("J"), "f": ord("F"), "d": ord("D")}
    cdef char own = kinds.get(mnemonic[0], ord("I"))
    if mnemonic[1] == "2":
        return Signature(own, 0, kinds.get(mnemonic[2], ord("I")))
    if mnemonic.endswith("neg"):
        return Signature(own, 0, own)
    return Signature(own, ord("I") if "sh" in mnemonic else own, ord("I") if "cmp" in mnemonic else own)


for _opcode in range(op.IADD, op.DCMPG + 1):
    signatures[_opcode] = signature_of(NAMES[_opcode])
    on_registers[_opcode] = named_or_null(NAMES[_opcode])
    on_constant[_opcode] = named_or_null(NAMES[_opcode] + "_constant")


cdef int constant_index(const unsigned char* instruction) noexcept:
    return instruction[1] if instruction[0] == op.LDC else u2(instruction + 1)


cdef int translate_constant(Blocks blocks, int opcode) except -1:
    cdef Assembler out = blocks.out
    cdef const unsigned char* instruction = blocks.code + out.bci
    if opcode == op.ACONST_NULL:
        out.push_constant(b"L", 0)
    elif op.ICONST_M1 <= opcode <= op.ICONST_5:
        out.push_constant(b"I", <u32>(opcode - op.ICONST_0))
    elif opcode in (op.LCONST_0, op.LCONST_1):
        out.push_constant(b"J", opcode - op.LCONST_0)
    elif op.FCONST_0 <= opcode <= op.FCONST_2:
        out.push_constant(b"F", to_java(b"F", opcode - op.FCONST_0).j)
    elif opcode in (op.DCONST_0, op.DCONST_1):
        out.push_constant(b"D", to_java(b"D", opcode - op.DCONST_0).j)
    elif opcode == op.BIPUSH:
        out.push_constant(b"I", <u32><signed char>instruction[1])
    elif opcode == op.SIPUSH:
        out.push_constant(b"I", <u32>s2(instruction + 1))
    elif opcode != op.NOP:
        translate_ldc(out, blocks.method.owner, constant_index(instruction), opcode == op.LDC2_W)
    return 0


cdef char constant_kind(ConstantPool pool, int index) except 0:
    cdef int tag = pool.tag(index)
    if tag == DYNAMIC:
        return kind_of(pool.name_and_type(pool.operands(index)[1])[1])
    return (<const char*>"IFJD")[tag - INTEGER] if INTEGER <= tag <= DOUBLE else b"L"


cdef int translate_ldc(Assembler out, JavaClass owner, int index, bint wide) except -1:
    cdef ConstantPool pool = owner.file.pool
    cdef int tag = pool.tag(index)
    cdef char kind = constant_kind(pool, index)
    if is_wide(kind) != wide:
        raise VerifyError("Invalid type in ldc")
    if INTEGER <= tag <= DOUBLE:
        return out.push_constant(kind, to_java(kind, pool.number(index)).j)
    out.produce(unlinked, kind)
    if tag == CLASS and type(owner.resolved[index]) is JavaClass:
        out.facts[out.top - 1] = Fact(True, 0, 0, (<JavaClass>owner.resolved[index]).shape.mirror)
    return 0


cdef int translate_shuffle(Assembler out, int opcode) except -1:
    if opcode <= op.POP2:
        return out.drop(1 + opcode - op.POP)
    if opcode == op.SWAP:
        out.duplicate(1, 1)
        return out.drop(1)
    return out.duplicate(1 + (opcode - op.DUP) // 3, (opcode - op.DUP) % 3)


cdef int translate_operation(Assembler out, int opcode) except -1:
    cdef Signature signature = signatures[opcode]
    cdef Operand right
    cdef int left, other = 0
    cdef Insn* insn
    if signature.right and out.peek(signature.right).register == NO_REGISTER:
        right = out.peek(signature.right)[0]
        if opcode in (op.ISUB, op.LSUB):
            opcode, right.constant = opcode - op.ISUB + op.IADD, -right.constant
        if on_constant[opcode] and not is_awkward_divisor(opcode, right.constant):
            out.pop(signature.right)
            left = out.pop_register(signature.left)
            insn = out.produce(on_constant[opcode], signature.result)
            insn.b, insn.wide = left, right.constant
            return 0
    if signature.right:
        other = out.pop_register(signature.right)
    commutes = opcode in (op.IADD, op.IMUL, op.IAND, op.LMUL, op.DMUL)
    if commutes and out.peek(signature.left).register == NO_REGISTER:
        right = out.pop(signature.left)
        insn = out.produce(on_constant[opcode], signature.result)
        insn.b, insn.wide = other, right.constant
        return 0
    left = out.pop_register(signature.left)
    insn = out.produce(on_registers[opcode], signature.result)
    insn.b, insn.c = left, other
    return 0


cdef bint is_awkward_divisor(int opcode, i64 constant) noexcept:
    if opcode in (op.IDIV, op.IREM):
        return <i32>constant in (0, -1)
    return opcode in (op.LDIV, op.LREM) and constant in (0, -1)
