from indybench.core.engine.blocks cimport Blocks


cdef int translate_object_instruction(Blocks blocks, int opcode) except -1
