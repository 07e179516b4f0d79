"""Object, Class, Thread and Reflection."""

from libc.string cimport memcpy

from indybench.core.engine.handlers.steps cimport allocate, give_int, leave, no_room, trap
from indybench.core.memory.layout cimport HEADER_SIZE, NATIVE, NULL_POINTER, Insn, Machine, Frame, Object
from indybench.core.memory.layout cimport Shape, Slot, Trap, Word, address, has_room, header, is_subtype
from indybench.core.memory.layout cimport mirrored, rarely, shape_at, shape_of, size_of, u64
from indybench.core.runtime.stack cimport Walk, walk_from, walk_out
from indybench.core.runtime.threads cimport boundary


cdef Trap get_class(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return give_int(r, vm, shape_of(vm, r[0].ref).mirror)

cdef Trap identity_hash(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    cdef Object* target = header(vm, r[0].ref)
    while rarely(not target.hash) and r[0].ref:
        if shape_at(vm, target.shape).is_enum:
            return trap(i, r, vm, NATIVE)
        vm.hash_state ^= vm.hash_state << 13  # xorshift32
        vm.hash_state ^= vm.hash_state >> 17
        vm.hash_state ^= vm.hash_state << 5
        target.hash = vm.hash_state & 0x7FFFFFFF
    return give_int(r, vm, target.hash)

cdef Trap clone(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    cdef Shape* shape = shape_of(vm, r[0].ref)
    cdef u64 size = size_of(vm, r[0].ref)
    if rarely(not shape.is_cloneable or shape.is_finalizable):
        return trap(i, r, vm, NATIVE)
    if rarely(not has_room(vm, size)):
        return no_room(i, r, vm, size)
    cdef Word copy = allocate(i, vm, header(vm, r[0].ref).shape, size)
    memcpy(address(vm, copy) + HEADER_SIZE, address(vm, r[0].ref) + HEADER_SIZE, size - HEADER_SIZE)
    if shape.size:
        vm.copied_bytes += size - HEADER_SIZE
    else:
        vm.copied_bytes += <u64>header(vm, copy).length << shape.element_shift
    return give_int(r, vm, copy)


cdef inline Shape* own_shape(Slot* r, Machine* vm) noexcept nogil:
    return shape_at(vm, mirrored(vm, r[0].ref))

cdef Trap is_instance(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    cdef Word shape = header(vm, r[1].ref).shape
    return give_int(r, vm, shape != 0 and is_subtype(vm, shape, mirrored(vm, r[0].ref)))

cdef Trap is_assignable_from(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    if rarely(not r[1].ref):
        return trap(i, r, vm, NULL_POINTER)
    return give_int(r, vm, is_subtype(vm, mirrored(vm, r[1].ref), mirrored(vm, r[0].ref)))

cdef Trap is_interface(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return give_int(r, vm, own_shape(r, vm).is_interface)

cdef Trap is_array(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return give_int(r, vm, own_shape(r, vm).component != 0)

cdef Trap is_primitive(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return give_int(r, vm, own_shape(r, vm).is_primitive)

cdef Trap is_hidden(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return give_int(r, vm, own_shape(r, vm).is_hidden)

cdef Trap get_modifiers(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return give_int(r, vm, own_shape(r, vm).modifiers)

cdef Trap get_access_flags(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    if rarely(not r[0].ref):
        return trap(i, r, vm, NULL_POINTER)
    return give_int(r, vm, own_shape(r, vm).flags)

cdef Trap get_superclass(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    cdef Shape* shape = own_shape(r, vm)
    if shape.is_interface or not shape.depth:
        return give_int(r, vm, 0)
    return give_int(r, vm, shape_at(vm, shape.supers[shape.depth - 1]).mirror)


cdef Word caller_class(Insn* i, Slot* r) noexcept nogil:
    """Past getCallerClass itself, the method that asks, and the machinery of reflection."""
    cdef Walk walk = walk_out(walk_from(Frame(i, r, False)), boundary)
    while walk.scope:
        walk = walk_out(walk, boundary)
        if walk.scope and not walk.scope.code.reflective:
            return walk.scope.code.mirror
    return 0

cdef Trap get_caller_class(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return give_int(r, vm, caller_class(i, r))

cdef Trap current_thread(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return give_int(r, vm, vm.thread[0])

cdef Trap refers_to(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return give_int(r, vm, (<Word*>(address(vm, r[0].ref) + vm.offsets.referent))[0] == r[1].ref)

cdef Trap do_nothing(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return leave(r, vm)


HANDLERS = {
    "java/lang/Object.getClass()Ljava/lang/Class;": <size_t>get_class,
    "java/lang/Object.hashCode()I": <size_t>identity_hash,
    "java/lang/Object.clone()Ljava/lang/Object;": <size_t>clone,
    "java/lang/System.identityHashCode(Ljava/lang/Object;)I": <size_t>identity_hash,
    "java/lang/Class.isInstance(Ljava/lang/Object;)Z": <size_t>is_instance,
    "java/lang/Class.isAssignableFrom(Ljava/lang/Class;)Z": <size_t>is_assignable_from,
    "java/lang/Class.isInterface()Z": <size_t>is_interface,
    "java/lang/Class.isArray()Z": <size_t>is_array,
    "java/lang/Class.isPrimitive()Z": <size_t>is_primitive,
    "java/lang/Class.isHidden()Z": <size_t>is_hidden,
    "java/lang/Class.getModifiers()I": <size_t>get_modifiers,
    "java/lang/Class.getSuperclass()Ljava/lang/Class;": <size_t>get_superclass,
    "java/lang/Thread.currentThread()Ljava/lang/Thread;": <size_t>current_thread,
    "java/lang/Thread.currentCarrierThread()Ljava/lang/Thread;": <size_t>current_thread,
    "java/lang/Thread.ensureMaterializedForStackWalk(Ljava/lang/Object;)V": <size_t>do_nothing,
    "java/lang/ref/Reference.refersTo0(Ljava/lang/Object;)Z": <size_t>refers_to,
    "java/lang/ref/PhantomReference.refersTo0(Ljava/lang/Object;)Z": <size_t>refers_to,
    "jdk/internal/reflect/Reflection.getCallerClass()Ljava/lang/Class;": <size_t>get_caller_class,
    "jdk/internal/reflect/Reflection.getClassAccessFlags(Ljava/lang/Class;)I": <size_t>get_access_flags,
    "java/security/AccessController.ensureMaterializedForStackWalk(Ljava/lang/Object;)V": <size_t>do_nothing,
    # Green threads never see a reordering.
    "jdk/internal/misc/Unsafe.loadFence()V": <size_t>do_nothing,
    "jdk/internal/misc/Unsafe.storeFence()V": <size_t>do_nothing,
    "jdk/internal/misc/Unsafe.fullFence()V": <size_t>do_nothing,
}
