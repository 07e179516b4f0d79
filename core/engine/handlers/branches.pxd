from indybench.core.memory.layout cimport Handler, Insn, Machine, Slot, Trap

# By condition, in the order of the opcodes: eq, ne, lt, ge, gt, le.
cdef Handler[6] if_int, if_int_constant, if_long, if_long_constant, if_double_nan_low, if_double_nan_high

cdef Trap goto_(Insn* i, Slot* r, Machine* vm) noexcept nogil
cdef Trap jump(Insn* i, Slot* r, Machine* vm) noexcept nogil
cdef Trap tableswitch(Insn* i, Slot* r, Machine* vm) noexcept nogil
cdef Trap lookupswitch(Insn* i, Slot* r, Machine* vm) noexcept nogil
cdef Trap ret(Insn* i, Slot* r, Machine* vm) noexcept nogil
