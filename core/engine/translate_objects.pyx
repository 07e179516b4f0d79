"""Translates the instructions on fields, arrays and objects, and notes what they show about references."""

cimport indybench.core.classfile.opcodes as op
from indybench.core.classfile.flags cimport ACC_FINAL, ACC_STATIC
from indybench.core.classfile.opcodes cimport u2
from indybench.core.engine.assembler cimport Assembler, Fact, Operand
from indybench.core.engine.handlers.access cimport IN_ARRAY
from indybench.core.engine.handlers.calls cimport unlinked
from indybench.core.engine.handlers.table cimport named, named_or_null
from indybench.core.memory.heap cimport vm
from indybench.core.memory.layout cimport ALLOCATION, ARRAY_BASE, NO_REGISTER, Insn, Word, address, header
from indybench.core.memory.layout cimport is_subtype, read, reference_at, shape_of, u32
from indybench.core.runtime.loading cimport array_of, boot, class_for
from indybench.core.runtime.model cimport INITIALISED, Field, JavaClass, kind_of

from itertools import product

from indybench.core.classfile.opcodes import NAMES
from indybench.core.errors import VerifyError

cdef const char* ELEMENT_KINDS = "IJFDLBCS"

cdef Handler[128][2][3] accessors  # by kind, load or store, and Place

for _kinds, _loaded, _stored in (
    (b"Z", "byte", "boolean"),
    (b"B", "byte", "byte"),
    (b"C", "char", "short"),
    (b"S", "short", "short"),
    (b"IF", "int", "int"),
    (b"JD", "long", "long"),
    (b"L", "int", "reference"),
):
    for _kind, (_place, _name) in product(_kinds, enumerate(("field", "static", "element"))):
        accessors[_kind][0][_place] = named(f"load_{_loaded}_{_name}")
        accessors[_kind][1][_place] = named_or_null(f"store_{_stored}_{_name}")


cdef Handler accessor(char kind, bint stores, Place place) noexcept:
    return accessors[kind][stores][<int>place]


cdef int translate_object_instruction(Blocks blocks, int opcode) except -1:
    cdef Assembler out = blocks.out
    cdef int register
    if opcode <= op.SALOAD:
        load_element(out, ELEMENT_KINDS[opcode - op.IALOAD])
    elif opcode <= op.SASTORE:
        store_element(out, ELEMENT_KINDS[opcode - op.IASTORE])
    elif opcode <= op.PUTFIELD:
        access_field(blocks, opcode)
    elif opcode in (op.NEW, op.NEWARRAY, op.ANEWARRAY, op.MULTIANEWARRAY):
        allocate(blocks, opcode)
    elif opcode in (op.CHECKCAST, op.INSTANCEOF):
        test_type(blocks, opcode)
    elif opcode == op.ARRAYLENGTH:
        register = pop_checked(out)
        out.produce(named("array_length"), b"I").b = register
    elif opcode == op.WIDE:
        raise VerifyError("Bad wide instruction")
    else:
        register = pop_checked(out)
        out.emit(named(NAMES[opcode])).b = register
    return 0


cdef int pop_checked(Assembler out) except -1:
    """Pops a reference for an insn that throws if it is null."""
    cdef int register = out.pop_register(b"L")
    out.facts[register].non_null = True
    return register


cdef object resolved(Blocks blocks, type expected):
    """What the instruction's reference has resolved to, if an optimising translation can use that."""
    cdef int index = u2(blocks.code + blocks.out.bci + 1)
    blocks.method.owner.file.pool.tag(index)
    known = blocks.method.owner.resolved[index]
    return known if blocks.out.optimising and type(known) is expected else None


cdef int load_element(Assembler out, char kind) except -1:
    cdef Operand index = out.peek(b"I")[0]
    cdef int position = out.pop_register(b"I"), array = pop_checked(out)
    cdef Word likely = out.facts[array].likely
    cdef Insn* insn = out.produce(accessor(kind, False, IN_ARRAY), kind)
    insn.b, insn.c = array, position
    if kind == b"L" and likely and index.register == NO_REGISTER and shape_of(vm, likely).holds_references:
        if <u32>index.constant < <u32>header(vm, likely).length:
            out.facts[insn.a].likely = reference_at(vm, likely, ARRAY_BASE)[<u32>index.constant]
    return 0


cdef int store_element(Assembler out, char kind) except -1:
    cdef int value = out.pop_register(kind), position = out.pop_register(b"I"), array = pop_checked(out)
    cdef Insn* insn = out.emit(accessor(kind, True, IN_ARRAY))
    insn.a, insn.b, insn.c = value, array, position
    if kind == b"B":
        insn.shape = array_of(class_for(boot, "Z")).word
    return 0


cdef int access_field(Blocks blocks, int opcode) except -1:
    cdef Assembler out = blocks.out
    cdef char kind = kind_of(blocks.method.owner.file.pool.member(u2(blocks.code + out.bci + 1))[2])
    cdef Field field = resolved(blocks, Field)
    cdef bint is_static = opcode <= op.PUTSTATIC, stores = opcode in (op.PUTSTATIC, op.PUTFIELD)
    cdef int value = out.pop_register(kind) if stores else 0
    cdef int instance = 0 if is_static else pop_checked(out)
    cdef Word holder = 0
    if field is not None and not stores and is_static == (field.flags & ACC_STATIC != 0):
        holder = field.owner.shape.mirror if is_static else out.facts[instance].likely
        if not is_static and holder and not is_subtype(vm, header(vm, holder).shape, field.owner.word):
            holder = 0
        if is_static and kind != b"L" and field.flags & ACC_FINAL and field.owner.state == INITIALISED:
            return out.push_constant(kind, read(address(vm, holder) + field.offset, kind))
    cdef Insn* insn = out.produce(unlinked, b"V" if stores else kind)
    insn.b = instance
    if stores:
        insn.a = value
    elif holder and kind == b"L" and (field.flags & ACC_FINAL or field.owner.trusted):
        out.facts[insn.a].likely = reference_at(vm, holder, field.offset)[0]
    return 0


cdef int allocate(Blocks blocks, int opcode) except -1:
    cdef Assembler out = blocks.out
    cdef JavaClass cls = resolved(blocks, JavaClass) if opcode == op.NEW else None
    cdef int length = 0, dimensions = 0
    if opcode == op.MULTIANEWARRAY:
        dimensions = blocks.code[out.bci + 3]
        out.settle_all()
        for _ in range(dimensions):
            length = out.pop_register(b"I")
    elif opcode != op.NEW:
        length = out.pop_register(b"I")
    cdef Insn* insn = out.produce(unlinked, b"L")
    insn.b, insn.c = length, dimensions
    out.count(insn, ALLOCATION, 0)
    out.facts[insn.a] = Fact(True, 0 if cls is None else cls.word, 0, 0)
    return 0


cdef int test_type(Blocks blocks, int opcode) except -1:
    cdef Assembler out = blocks.out
    cdef JavaClass cls = resolved(blocks, JavaClass)
    cdef Fact fact = out.fact(out.peek(b"L")[0])
    cdef Word known = fact.shape or fact.bound
    cdef bint fits = cls is not None and known != 0 and is_subtype(vm, known, cls.word)
    cdef int register
    if opcode == op.INSTANCEOF and cls is not None and fact.shape:
        out.pop(b"L")
        out.push_constant(b"I", fits)
    elif opcode == op.INSTANCEOF:
        register = out.pop_register(b"L")
        out.produce(named("instanceof"), b"I").b = register
    elif not fits and out.peek(b"L").register != NO_REGISTER:
        register = out.peek(b"L").register
        out.emit(named("checkcast")).b = register
        out.facts[register].bound = 0 if cls is None else cls.word
    return 0
