from indybench.core.memory.layout cimport Code, Scope, Version, Word, u16
from indybench.core.runtime.model cimport Method

# None of these collects or runs Java code.
cdef Code* code_of(Method method) except NULL
cpdef Word method_id(Method method) except 0
cpdef Method method_by_id(Word id)
cdef void close_entries(Code* code) noexcept
cdef Version* new_version(Code* code) except NULL
cdef Scope* new_scope(Version* version, Code* code) except NULL
cdef u16* register_table(list registers) except NULL
cdef list reference_arguments(Method method)
cdef int argument_slots(bytes kinds) noexcept
