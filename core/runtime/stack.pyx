"""Stack traces.

A backtrace is a chain of chunks, each with the five arrays that HotSpot allocates for 32 frames, so a
throw costs the same bytes. Ours keep bcis in the int[] and method ids in the long[].
"""

from indybench.core.memory.heap cimport vm
from indybench.core.memory.layout cimport ARRAY_BASE, NO_REGISTER, PROLOGUE, Word, address, code_at, i32, i64
from indybench.core.memory.layout cimport reference_at, store_reference, word_of
from indybench.core.runtime.loading cimport boot, boot_class, class_for
from indybench.core.runtime.model cimport JavaClass, Method, wrap
from indybench.core.runtime.objects cimport new_array
from indybench.core.runtime.threads cimport boundary, current, innermost, thread_of

cdef enum:
    CHUNK_FRAMES = 32
    MAX_TRACE = 1024

cdef enum Part:
    SHORTS, BCIS, OBJECTS, METHODS, NEXT, HIDDEN_TOP, PARTS

cdef int chunk_length = PARTS


def start(bint has_continuations):
    global chunk_length
    chunk_length = PARTS + has_continuations  # HotSpot then has a slot for those of the frames


cpdef list frames(Ref thread=None):
    owner = current if thread is None else thread_of(thread)
    cdef list found = []
    if owner is None:
        return found
    cdef Walk walk = walk_from(innermost(owner))
    while walk.scope:
        found.append((<Method>walk.scope.code.method, 0 if walk.bci == PROLOGUE else walk.bci))
        walk = walk_out(walk, boundary)
    return found


def local_reference(int depth, int index):
    cdef Walk walk = walk_from(vm.frame)
    for _ in range(depth):
        walk = walk_out(walk, boundary)
    cdef int register = walk.scope.locals[index]
    return None if register == NO_REGISTER else wrap(walk.frame.regs[register].ref)


cdef inline void set_part(Ref chunk, Part part, Ref value) noexcept:
    store_reference(vm, reference_at(vm, chunk.cell[0], ARRAY_BASE) + <int>part, value.cell[0])


cdef inline char* elements_of(Ref chunk, Part part) noexcept:
    return address(vm, reference_at(vm, chunk.cell[0], ARRAY_BASE)[<int>part]) + ARRAY_BASE


cdef Ref new_chunk():
    cdef JavaClass root = boot_class("java/lang/Object")
    cdef Ref chunk = new_array(root, chunk_length)
    set_part(chunk, SHORTS, new_array(class_for(boot, "S"), CHUNK_FRAMES))
    set_part(chunk, BCIS, new_array(class_for(boot, "I"), CHUNK_FRAMES))
    set_part(chunk, OBJECTS, new_array(root, CHUNK_FRAMES))
    set_part(chunk, METHODS, new_array(class_for(boot, "J"), CHUNK_FRAMES))
    return chunk


cdef Walk skip(Walk walk, str name, JavaClass cls):
    cdef Method method
    while walk.scope:
        method = <Method>walk.scope.code.method
        if method.name != name or not cls.is_subtype_of(method.owner):
            break
        walk = walk_out(walk, boundary)
    return walk


cpdef fill_in_stack_trace(Ref throwable):
    cdef JavaClass cls = throwable.cls
    cdef Walk walk = skip(skip(walk_from(vm.frame), "fillInStackTrace", cls), "<init>", cls)
    cdef Ref first = new_chunk(), chunk = first, following
    cdef int depth = 0
    if walk.scope and walk.scope.code.hidden:
        set_part(first, HIDDEN_TOP, first)
    while walk.scope and depth < MAX_TRACE:
        if not walk.scope.code.hidden:
            if depth and depth % CHUNK_FRAMES == 0:
                following = new_chunk()
                set_part(chunk, NEXT, following)
                chunk = following
            (<i32*>elements_of(chunk, BCIS))[depth % CHUNK_FRAMES] = 0 if walk.bci == PROLOGUE else walk.bci
            (<i64*>elements_of(chunk, METHODS))[depth % CHUNK_FRAMES] = word_of(vm, walk.scope.code)
            depth += 1
        walk = walk_out(walk, boundary)
    throwable["backtrace"], throwable["depth"] = first, depth


def backtrace(Ref chunk):
    cdef list found = []
    cdef Word id
    while chunk is not None:
        for id, bci in zip(chunk[METHODS].elements(), chunk[BCIS].elements()):
            if id:
                found.append((<Method>code_at(vm, id).method, bci))
        chunk = chunk[NEXT]
    return found


def thrown_in_hidden_frame(Ref throwable):
    chunk = throwable["backtrace"]
    return chunk is not None and chunk[HIDDEN_TOP] is not None
