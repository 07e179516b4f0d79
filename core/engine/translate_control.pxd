from indybench.core.engine.blocks cimport Blocks

cdef bint translate_branch(Blocks blocks, int opcode) except -1  # whether control can also go on
cdef bint fuse_comparison(Blocks blocks, int opcode) except -1  # whether it took the branch after it too
