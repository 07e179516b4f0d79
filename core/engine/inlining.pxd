from indybench.core.engine.assembler cimport Assembler
from indybench.core.memory.layout cimport Handler, Profile, Word

# A method to copy in place of a call, and the guard that leads into the copy, if it needs one.
cdef struct Plan:
    Word method
    Handler guard
    int subject, receiver  # the positions of the operand that the guard tests, and of one not to be null
    Word expected

cdef int plan_inlining(Assembler out, Profile* profile, int base, Plan* plans) except -1  # up to two
