"""How instructions are encoded (JVMS 6.5)."""

from libc.stdint cimport int64_t

from indybench.core.errors import ClassFormatError

NAMES = tuple([name.lower() for name in Opcode.__members__])


cdef int64_t full_length(const uint8_t* code, int bci) noexcept nogil:
    cdef int opcode = code[bci]
    cdef const uint8_t* table = switch_operands(code, bci)
    if opcode == TABLESWITCH:
        return table - code - bci + 12 + 4 * (<int64_t>s4(table + 8) - s4(table + 4) + 1)
    if opcode == LOOKUPSWITCH:
        return table - code - bci + 8 + 8 * <int64_t>s4(table + 4)
    if opcode == WIDE:
        return 6 if code[bci + 1] == IINC else 4
    if opcode in (INVOKEINTERFACE, INVOKEDYNAMIC, GOTO_W, JSR_W):
        return 5
    if opcode == MULTIANEWARRAY:
        return 4
    if (
        opcode in (SIPUSH, LDC_W, LDC2_W, IINC, NEW, ANEWARRAY, CHECKCAST, INSTANCEOF, IFNULL, IFNONNULL)
        or IFEQ <= opcode <= JSR
        or GETSTATIC <= opcode <= INVOKESTATIC
    ):
        return 3
    if opcode in (BIPUSH, LDC, RET, NEWARRAY) or ILOAD <= opcode <= ALOAD or ISTORE <= opcode <= ASTORE:
        return 2
    return 1


cdef uint8_t[256] fixed_lengths  # 0 where the length varies
cdef uint8_t[16] sample
for _opcode in range(JSR_W + 1):
    sample[0] = _opcode
    fixed_lengths[sample[0]] = 0 if sample[0] in (TABLESWITCH, LOOKUPSWITCH, WIDE) else full_length(sample, 0)


cdef int length_at(const uint8_t* code, int bci) noexcept nogil:
    return fixed_lengths[code[bci]] or full_length(code, bci)


cpdef int instruction_length(bytes code, int bci) except -1:
    cdef const uint8_t* start = code
    if not 0 <= bci < len(code) or start[bci] > JSR_W:
        raise ClassFormatError("Bad instruction")
    cdef int64_t length = switch_operands(start, bci) - start - bci
    cdef int64_t least = length + 16 if start[bci] == TABLESWITCH else length + 8
    if start[bci] not in (TABLESWITCH, LOOKUPSWITCH):
        least = 1
    length = full_length(start, bci) if bci + least <= len(code) else 0
    if not least <= length <= len(code) - bci:
        raise ClassFormatError("Instruction runs past the end of the code")
    return length


cdef int target_count(const uint8_t* code, int bci) noexcept nogil:
    """How many places the instruction can jump to. A switch's default is the first."""
    cdef const uint8_t* table = switch_operands(code, bci)
    if code[bci] == TABLESWITCH:
        return s4(table + 8) - s4(table + 4) + 2
    if code[bci] == LOOKUPSWITCH:
        return s4(table + 4) + 1
    return IFEQ <= code[bci] <= JSR or code[bci] >= IFNULL


cdef int target_at(const uint8_t* code, int bci, int k) noexcept nogil:
    cdef const uint8_t* table = switch_operands(code, bci)
    if code[bci] == TABLESWITCH:
        return bci + s4(table + 8 + 4 * k if k else table)
    if code[bci] == LOOKUPSWITCH:
        return bci + s4(table + 4 + 8 * k if k else table)
    return bci + (s4(code + bci + 1) if code[bci] >= GOTO_W else s2(code + bci + 1))


cdef LocalAccess local_access(const uint8_t* code, int bci) noexcept nogil:
    cdef bint wide = code[bci] == WIDE
    cdef int opcode = code[bci + wide]
    if ILOAD <= opcode <= ALOAD or ISTORE <= opcode <= ASTORE or opcode in (IINC, RET):
        return LocalAccess(opcode, u2(code + bci + 2) if wide else code[bci + 1])
    if ILOAD_0 <= opcode <= ALOAD_3:
        return LocalAccess(ILOAD + (opcode - ILOAD_0) // 4, (opcode - ILOAD_0) % 4)
    if ISTORE_0 <= opcode <= ASTORE_3:
        return LocalAccess(ISTORE + (opcode - ISTORE_0) // 4, (opcode - ISTORE_0) % 4)
    return LocalAccess(NOP, 0)
