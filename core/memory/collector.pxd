from indybench.core.memory.heap cimport Slots
from indybench.core.memory.layout cimport Strength, Word, u64

# Both move objects. `frames` lists, once each, the registers that hold live references.
cdef int collect_young(Slots* frames, u64 gap) except -1
cdef int collect_all(Slots* frames, Strength clear_from, Word* pending) except -1
