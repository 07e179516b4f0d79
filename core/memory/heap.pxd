from indybench.core.memory.layout cimport Code, Insn, Machine, Word, u64

cdef enum:
    CELLS_START = 1 << 16
    CODES_START = 1 << 27
    PINNED_START = 1 << 28
    HEAP_START = 1 << 30

# A growing list of places that hold references.
cdef struct Slots:
    Word** items
    size_t count, capacity

cdef Machine* vm
cdef u64 heap_capacity
cdef Word* cells_end
cdef Slots pinned_slots
cdef Code* codes
cdef size_t code_count

# None of these collects. They raise MemoryError when their space is used up.
cdef void* reserve(u64 size) except NULL
cdef void release(void* start, u64 size) noexcept
cdef int append(Slots* slots, Word* slot) except -1
cdef Word* new_cell(Word value) except NULL
cdef void free_cell(Word* cell) noexcept
cdef void* new_pinned(u64 size) except NULL
cdef Code* new_code() except NULL
cdef Insn* new_insn(bint cold=*) except NULL  # follows the last one of the same temperature
cdef Insn* next_insn(bint cold) noexcept
cdef void* new_table(u64 size) except NULL
