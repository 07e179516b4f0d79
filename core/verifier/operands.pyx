"""The static constraints (JVMS 4.9.1): what an instruction's own bytes must be, even in dead code."""

cimport indybench.core.classfile.opcodes as op
cimport indybench.core.classfile.parser as tags
from libc.stdint cimport uint8_t

from indybench.core.classfile.opcodes cimport LocalAccess, local_access, s4, switch_operands, target_at
from indybench.core.classfile.opcodes cimport target_count, u2
from indybench.core.verifier.environment cimport Entry, Environment
from indybench.core.verifier.frames cimport TARGET, is_instruction
from indybench.core.verifier.types cimport CLASS, DOUBLE, FLOAT, INT, LONG, MAX_DIMENSIONS, METHOD_HANDLE
from indybench.core.verifier.types cimport METHOD_TYPE, STRING, TOP, dimensions, is_class, is_wide

cdef Type[tags.PACKAGE + 1] CONSTANT_TYPES  # by tag; TOP for the rest
for _tag, _type in (
    (tags.INTEGER, INT),
    (tags.FLOAT, FLOAT),
    (tags.LONG, LONG),
    (tags.DOUBLE, DOUBLE),
    (tags.CLASS, CLASS),
    (tags.STRING, STRING),
    (tags.METHOD_HANDLE, METHOD_HANDLE),
    (tags.METHOD_TYPE, METHOD_TYPE),
):
    CONSTANT_TYPES[_tag] = _type


cdef int check_operands(Walk walk) except -1:
    """Also marks the instruction's targets."""
    cdef const uint8_t* instruction = walk.code + walk.bci
    cdef int opcode = instruction[0]
    if not walk.environment.infers and instruction[opcode == op.WIDE] in (op.JSR, op.JSR_W, op.RET):
        walk.reject(f"Bad instruction: {opcode:x}")
    if op.ILOAD <= opcode <= op.ASTORE_3 or opcode in (op.IINC, op.RET, op.WIDE):
        return check_local(walk)
    if op.IFEQ <= opcode <= op.LOOKUPSWITCH or opcode >= op.IFNULL:
        return check_branch(walk, opcode)
    if op.LDC <= opcode <= op.LDC2_W:
        constant_type(walk)
    elif op.GETSTATIC <= opcode <= op.PUTFIELD:
        if not is_class(entry(walk, tags.FIELD_REF, tags.FIELD_REF).owner) and opcode >= op.GETFIELD:
            place = f"in class {walk.method.owner.java_name} at constant pool index {u2(instruction + 1)}"
            walk.reject(f"Expecting reference to class {place}")
    elif op.INVOKEVIRTUAL <= opcode <= op.INVOKEDYNAMIC:
        check_call(walk, instruction)
    elif opcode == op.NEWARRAY:
        if not 4 <= instruction[1] <= 11:
            walk.reject("Illegal newarray instruction")
    elif opcode in (op.NEW, op.ANEWARRAY, op.MULTIANEWARRAY, op.CHECKCAST, op.INSTANCEOF):
        check_class(walk, instruction, dimensions(entry(walk, tags.CLASS, tags.CLASS).type))
    return 0


cdef int check_local(Walk walk) except -1:
    cdef LocalAccess access = local_access(walk.code, walk.bci)
    if walk.code[walk.bci] == op.WIDE and not op.NOP != access.opcode == walk.code[walk.bci + 1]:
        walk.reject("Bad wide instruction")
    cdef bint is_wide_value = access.opcode in (op.LLOAD, op.DLOAD, op.LSTORE, op.DSTORE)
    if access.opcode != op.NOP and access.index + is_wide_value >= walk.body.max_locals:
        problem = "get long/double overflows locals" if is_wide_value else "Illegal local variable number"
        if op.ISTORE <= access.opcode <= op.ASTORE:
            problem = "Local variable table overflow"
        walk.reject(problem, f"Local index {access.index} is invalid")
    return 0


cdef int check_branch(Walk walk, int opcode) except -1:
    cdef const uint8_t* table = switch_operands(walk.code, walk.bci)
    cdef int count = target_count(walk.code, walk.bci), k
    if opcode in (op.TABLESWITCH, op.LOOKUPSWITCH) and walk.environment.pool.major_version < 51:
        for k in range(walk.bci + 1, table - walk.code):
            if walk.code[k]:
                walk.reject("Nonzero padding byte in lookupswitch or tableswitch")
    for k in range(2, count if opcode == op.LOOKUPSWITCH else 0):
        if s4(table + 8 * k - 8) >= s4(table + 8 * k):
            walk.reject("Bad lookupswitch instruction")
    for k in range(count):
        if not is_instruction(walk, target_at(walk.code, walk.bci, k)):
            walk.reject("Illegal target of jump or branch")
        walk.marks[target_at(walk.code, walk.bci, k)] |= TARGET
    return 0


cdef int reject_entry(Walk walk, int index) except -1:
    what = "type at constant pool entry" if 0 < index < walk.environment.pool.count else "constant pool index"
    return walk.reject(f"Illegal {what} {index} in class {walk.method.owner.java_name}")


cdef Entry* entry(Walk walk, int first_tag, int last_tag) except NULL:
    cdef int index = u2(walk.code + walk.bci + 1)
    if not first_tag <= walk.environment.pool.tag_or_zero(index) <= last_tag:
        reject_entry(walk, index)
    return walk.environment.entry(index)


cdef Type constant_type(Walk walk) except -1:
    cdef const uint8_t* instruction = walk.code + walk.bci
    cdef int index = instruction[1] if instruction[0] == op.LDC else u2(instruction + 1)
    cdef int tag = walk.environment.pool.tag_or_zero(index)
    cdef Type type = walk.environment.entry(index).type if tag == tags.DYNAMIC else CONSTANT_TYPES[tag]
    if type == TOP or is_wide(type) != (instruction[0] == op.LDC2_W):
        reject_entry(walk, index)
    if tag == tags.CLASS and walk.environment.pool.major_version < 49:
        reject_entry(walk, index)
    return type


cdef int check_call(Walk walk, const uint8_t* instruction) except -1:
    cdef int opcode = instruction[0], first = tags.METHOD_REF, last = tags.METHOD_REF, slots = 1, k
    if opcode == op.INVOKEDYNAMIC:
        first = last = tags.INVOKE_DYNAMIC
    elif opcode == op.INVOKEINTERFACE:
        first = last = tags.INTERFACE_METHOD_REF
    elif opcode != op.INVOKEVIRTUAL and walk.environment.pool.major_version >= 52:
        last = tags.INTERFACE_METHOD_REF
    cdef Entry* method = entry(walk, first, last)
    if opcode == op.INVOKEDYNAMIC and u2(instruction + 3):
        walk.reject("Third and fourth operand bytes of invokedynamic must be zero")
    if opcode == op.INVOKEINTERFACE:
        for k in range(method.parameter_count):
            slots += 1 + is_wide(method.parameters[k])
        if instruction[3] != slots:
            walk.reject("Inconsistent args count operand in invokeinterface")
        if instruction[4]:
            walk.reject("Fourth operand byte of invokeinterface must be zero")
    if method.is_special and not (opcode == op.INVOKESPECIAL and method.is_constructor):
        walk.reject("Illegal call to internal method")
    if opcode == op.INVOKESPECIAL and not method.is_constructor:
        check_special_owner(walk, method.owner, u2(instruction + 1))
    return 0


cdef int check_special_owner(Walk walk, Type owner, int index) except -1:
    cdef Environment environment = walk.environment
    if owner == environment.this or environment.is_direct_supertype(owner):
        return 0
    if not environment.is_assignable(environment.this, owner):
        walk.reject("Bad invokespecial instruction: current class isn't assignable to reference class.")
    if environment.pool.tag(index) == tags.INTERFACE_METHOD_REF:
        problem = "interface method reference is in an indirect superinterface."
        walk.reject(f"Bad invokespecial instruction: {problem}")
    return 0


cdef int check_class(Walk walk, const uint8_t* instruction, int rank) except -1:
    if instruction[0] == op.NEW and rank:
        walk.reject("Illegal new instruction")
    if instruction[0] == op.ANEWARRAY and rank == MAX_DIMENSIONS:
        walk.reject("Illegal anewarray instruction, array has more than 255 dimensions")
    if instruction[0] == op.MULTIANEWARRAY and not 0 < instruction[3] <= rank:
        walk.reject(f"Illegal dimension in multianewarray instruction: {instruction[3]}")
    return 0
