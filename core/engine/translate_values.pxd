from indybench.core.classfile.parser cimport ConstantPool
from indybench.core.engine.assembler cimport Assembler
from indybench.core.engine.blocks cimport Blocks

cdef int translate_constant(Blocks blocks, int opcode) except -1
cdef int translate_shuffle(Assembler out, int opcode) except -1
cdef int translate_operation(Assembler out, int opcode) except -1
cdef int constant_index(const unsigned char* instruction) noexcept
cdef char constant_kind(ConstantPool pool, int index) except 0
