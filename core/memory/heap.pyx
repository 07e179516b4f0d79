"""Reserves the VM's address space and hands out the parts of it that never move.

All of it is reserved up front and costs memory only once touched. Only root cells are used again:
classes are never unloaded.
"""

from libc.stdlib cimport realloc
from posix.mman cimport MADV_DONTNEED, MAP_ANONYMOUS, MAP_FAILED, MAP_NORESERVE, MAP_PRIVATE
from posix.mman cimport PROT_READ, PROT_WRITE, madvise, mmap

from indybench.core.memory.layout cimport CODE_SPACE, store_reference, word_of

import mmap as python_mmap

cdef enum:
    SMALL_HEAP = 32 << 20  # up to here pages stay small, so that a fork copies little
    ANONYMOUS = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE


cdef struct Arena:
    char* next
    char* end

cdef Arena pinned, insns, cold_insns, tables
cdef Slots free_cells
cdef u64 page_size = python_mmap.PAGESIZE


def start(u64 capacity):
    global vm, heap_capacity, cells_end, codes, pinned, insns, cold_insns, tables
    cdef u64 size = HEAP_START + capacity
    vm = <Machine*>reserve(size)
    heap_capacity = capacity
    if capacity > SMALL_HEAP and hasattr(python_mmap, "MADV_HUGEPAGE"):
        madvise(<char*>vm + HEAP_START + SMALL_HEAP, capacity - SMALL_HEAP, python_mmap.MADV_HUGEPAGE)
    vm.top = vm.limit = vm.young_start = <char*>vm + HEAP_START
    vm.young = word_of(vm, vm.top)
    vm.remembered_bits = <u64*>reserve(size // 32 + 8)
    vm.remembered_end = vm.remembered = <Word**>reserve(size * 2)
    cells_end = <Word*>(<char*>vm + CELLS_START)
    pinned = Arena(<char*>vm + PINNED_START, <char*>vm + HEAP_START)
    codes = <Code*>(<char*>vm + CODES_START)

    # Insns, sites and tables, in that order: an insn reaches a table by a 32-bit offset.
    cdef char* space = <char*>reserve(3 * CODE_SPACE)
    insns = Arena(space, space + CODE_SPACE // 4 * 3)
    cold_insns = Arena(insns.end, space + CODE_SPACE)
    tables = Arena(space + 2 * CODE_SPACE, space + 3 * CODE_SPACE)


def set_offsets(**offsets):
    vm.offsets = offsets


cdef void* reserve(u64 size) except NULL:
    cdef void* start = mmap(NULL, size, PROT_READ | PROT_WRITE, ANONYMOUS, -1, 0)
    if start == MAP_FAILED:
        raise MemoryError(f"cannot reserve {size >> 20} MB of address space")
    return start


cdef void release(void* start, u64 size) noexcept:
    """Gives back the memory of the whole pages in a range. They stay reserved."""
    cdef u64 first = (<u64>start + page_size - 1) & -page_size
    cdef u64 end = (<u64>start + size) & -page_size
    if first < end:
        madvise(<void*>first, end - first, MADV_DONTNEED)


cdef int append(Slots* slots, Word* slot) except -1:
    cdef void* items
    if slots.count == slots.capacity:
        items = realloc(slots.items, (2 * slots.capacity + 1024) * sizeof(Word*))
        if items == NULL:
            raise MemoryError()
        slots.items, slots.capacity = <Word**>items, 2 * slots.capacity + 1024
    slots.items[slots.count] = slot
    slots.count += 1
    return 0


cdef Word* new_cell(Word value) except NULL:
    global cells_end
    cdef Word* cell = cells_end
    if free_cells.count:
        free_cells.count -= 1
        cell = free_cells.items[free_cells.count]
    elif cell == <Word*>codes:
        raise MemoryError("too many references are held from Python")
    else:
        cells_end += 1
    store_reference(vm, cell, value)
    return cell


cdef void free_cell(Word* cell) noexcept:
    cell[0] = 0
    append(&free_cells, cell)


cdef void* take(Arena* arena, u64 size) except NULL:
    cdef char* start = arena.next
    if start + size > arena.end:
        raise MemoryError("the space for classes and their code is full")
    arena.next += (size + 7) & ~<u64>7
    return start


cdef void* new_pinned(u64 size) except NULL:
    return take(&pinned, size)


cdef Code* new_code() except NULL:
    global code_count
    if code_count == (PINNED_START - CODES_START) // sizeof(Code):
        raise MemoryError("too many methods")
    code_count += 1
    return codes + code_count - 1


cdef Insn* new_insn(bint cold=False) except NULL:
    return <Insn*>take(&cold_insns if cold else &insns, sizeof(Insn))


cdef Insn* next_insn(bint cold) noexcept:
    return <Insn*>(cold_insns.next if cold else insns.next)


cdef void* new_table(u64 size) except NULL:
    return take(&tables, size)
