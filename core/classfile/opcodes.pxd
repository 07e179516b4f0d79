from libc.stdint cimport int16_t, int32_t, uint8_t, uint32_t

# In the order of JVMS chapter 7. Typed families run int, long, float, double, reference.
cpdef enum Opcode:
    NOP, ACONST_NULL, ICONST_M1, ICONST_0, ICONST_1, ICONST_2, ICONST_3, ICONST_4, ICONST_5, LCONST_0,
    LCONST_1, FCONST_0, FCONST_1, FCONST_2, DCONST_0, DCONST_1, BIPUSH, SIPUSH, LDC, LDC_W, LDC2_W

    ILOAD, LLOAD, FLOAD, DLOAD, ALOAD, ILOAD_0, ILOAD_1, ILOAD_2, ILOAD_3, LLOAD_0, LLOAD_1, LLOAD_2,
    LLOAD_3, FLOAD_0, FLOAD_1, FLOAD_2, FLOAD_3, DLOAD_0, DLOAD_1, DLOAD_2, DLOAD_3, ALOAD_0, ALOAD_1,
    ALOAD_2, ALOAD_3, IALOAD, LALOAD, FALOAD, DALOAD, AALOAD, BALOAD, CALOAD, SALOAD

    ISTORE, LSTORE, FSTORE, DSTORE, ASTORE, ISTORE_0, ISTORE_1, ISTORE_2, ISTORE_3, LSTORE_0, LSTORE_1,
    LSTORE_2, LSTORE_3, FSTORE_0, FSTORE_1, FSTORE_2, FSTORE_3, DSTORE_0, DSTORE_1, DSTORE_2, DSTORE_3,
    ASTORE_0, ASTORE_1, ASTORE_2, ASTORE_3, IASTORE, LASTORE, FASTORE, DASTORE, AASTORE, BASTORE, CASTORE,
    SASTORE

    POP, POP2, DUP, DUP_X1, DUP_X2, DUP2, DUP2_X1, DUP2_X2, SWAP

    IADD, LADD, FADD, DADD, ISUB, LSUB, FSUB, DSUB, IMUL, LMUL, FMUL, DMUL, IDIV, LDIV, FDIV, DDIV, IREM,
    LREM, FREM, DREM, INEG, LNEG, FNEG, DNEG, ISHL, LSHL, ISHR, LSHR, IUSHR, LUSHR, IAND, LAND, IOR, LOR,
    IXOR, LXOR, IINC

    I2L, I2F, I2D, L2I, L2F, L2D, F2I, F2L, F2D, D2I, D2L, D2F, I2B, I2C, I2S

    LCMP, FCMPL, FCMPG, DCMPL, DCMPG, IFEQ, IFNE, IFLT, IFGE, IFGT, IFLE, IF_ICMPEQ, IF_ICMPNE, IF_ICMPLT,
    IF_ICMPGE, IF_ICMPGT, IF_ICMPLE, IF_ACMPEQ, IF_ACMPNE

    GOTO, JSR, RET, TABLESWITCH, LOOKUPSWITCH, IRETURN, LRETURN, FRETURN, DRETURN, ARETURN, RETURN

    GETSTATIC, PUTSTATIC, GETFIELD, PUTFIELD, INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE,
    INVOKEDYNAMIC, NEW, NEWARRAY, ANEWARRAY, ARRAYLENGTH, ATHROW, CHECKCAST, INSTANCEOF, MONITORENTER,
    MONITOREXIT

    WIDE, MULTIANEWARRAY, IFNULL, IFNONNULL, GOTO_W, JSR_W

# The next two trust that instruction_length has accepted the instruction.
cdef int length_at(const uint8_t* code, int bci) noexcept nogil
cdef int target_at(const uint8_t* code, int bci, int k) noexcept nogil
cdef int target_count(const uint8_t* code, int bci) noexcept nogil
cdef LocalAccess local_access(const uint8_t* code, int bci) noexcept nogil
cpdef int instruction_length(bytes code, int bci) except -1

cdef struct LocalAccess:
    int opcode  # ILOAD to ALOAD, ISTORE to ASTORE, IINC or RET, whatever form it has; else NOP
    int index

cdef inline int u2(const uint8_t* at) noexcept nogil:
    return at[0] << 8 | at[1]

cdef inline int s2(const uint8_t* at) noexcept nogil:
    return <int16_t>u2(at)

cdef inline int32_t s4(const uint8_t* at) noexcept nogil:
    return <int32_t>(<uint32_t>u2(at) << 16 | u2(at + 2))

cdef inline const uint8_t* switch_operands(const uint8_t* code, int bci) noexcept nogil:
    return code + ((bci + 4) & ~3)

cdef inline bint leaves_method(int opcode) noexcept nogil:
    return IRETURN <= opcode <= RETURN or opcode == ATHROW

cdef inline bint falls_through(int opcode) noexcept nogil:
    return not (GOTO <= opcode <= RETURN or opcode == ATHROW or opcode >= GOTO_W)
