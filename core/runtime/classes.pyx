"""Builds a class's run-time form: its supertypes, layout, Shape and mirror."""

from cpython.ref cimport Py_INCREF

from indybench.core.classfile.flags cimport ACC_ABSTRACT, ACC_FINAL, ACC_INTERFACE, ACC_PRIVATE, ACC_PROTECTED
from indybench.core.classfile.flags cimport ACC_PUBLIC, ACC_STATIC, ACC_SUPER
from indybench.core.classfile.opcodes cimport s4, u2
from indybench.core.classfile.parser cimport Member
from indybench.core.memory.heap cimport append, new_cell, new_pinned, pinned_slots, vm
from indybench.core.memory.layout cimport FINAL, PHANTOM, SOFT, WEAK, Object, Shape, Word, reference_at, u32
from indybench.core.memory.layout cimport header, size_of_kind, u8, word_of
from indybench.core.runtime.counters cimport charge
from indybench.core.runtime.model cimport INITIALISED, Field, Method, Ref, kind_of

from zlib import crc32

from indybench.core.classfile.annotations import annotations
from indybench.core.runtime.field_layout import CONTENDED, Layout, injected_fields, place_statics

cdef dict STRENGTHS = {
    "java/lang/ref/SoftReference": SOFT,
    "java/lang/ref/WeakReference": WEAK,
    "java/lang/ref/FinalReference": FINAL,
    "java/lang/ref/PhantomReference": PHANTOM,
}
cdef int hidden_count = 0


cdef JavaClass new_class(Loader loader, str name, str descriptor, JavaClass superclass, list interfaces):
    cdef JavaClass cls = JavaClass.__new__(JavaClass), parent
    Py_INCREF(cls)  # for its shape, which is never freed
    cls.loader, cls.name, cls.descriptor = loader, name, descriptor
    cls.java_name, cls.package = name.replace("/", "."), name.rpartition("/")[0]
    cls.superclass, cls.interfaces = superclass, interfaces
    cls.fields, cls.methods, cls.fields_by_name = [], [], {}
    inherited = [] if superclass is None else superclass.all_interfaces
    for parent in interfaces:
        inherited = [*inherited, parent, *parent.all_interfaces]
    cls.all_interfaces = list(dict.fromkeys(inherited))

    cdef Shape* shape = <Shape*>new_pinned(sizeof(Shape))
    cls.shape, cls.word = shape, word_of(vm, shape)
    shape.cls = <void*>cls
    shape.depth = 0 if superclass is None else superclass.shape.depth + 1
    shape.super_count = shape.depth + 1 + len(cls.all_interfaces)
    shape.supers = <Word*>new_pinned(shape.super_count * sizeof(Word))
    cdef u32 k
    for k in range(shape.depth):
        shape.supers[k] = superclass.shape.supers[k]
    k = shape.depth
    for parent in (cls, *cls.all_interfaces):
        shape.supers[k] = parent.word
        shape.is_cloneable |= parent.name == "java/lang/Cloneable"
        k += 1
    return cls


cdef JavaClass make_class(
    Loader loader, ClassFile file, JavaClass superclass, list interfaces, str hidden_name, bint trusted
):
    global hidden_count
    cdef str name = hidden_name or file.name
    cdef JavaClass cls = new_class(loader, name, f"L{name};", superclass, interfaces)
    cdef Member member
    if hidden_name is not None:
        hidden_count += 1  # stands in for HotSpot's address, which has the same width
        cls.java_name += f"/0x{hidden_count:016x}"
        cls.name += f"+0x{hidden_count:016x}"
        cls.descriptor = f"L{cls.name};"
    cls.file, cls.flags, cls.trusted, cls.hidden = file, file.flags, trusted, hidden_name is not None
    cls.resolved = [None] * file.pool.count
    cls.resolved[file.this_index] = cls
    cls.fields = [Field(cls, member, member.name, member.descriptor) for member in file.fields]
    cls.methods = [Method.__new__(Method, cls, member) for member in file.methods]

    cdef Shape* shape = cls.shape
    shape.flags, shape.modifiers = file.flags, modifiers_of(file)
    shape.is_interface, shape.is_hidden = file.flags & ACC_INTERFACE != 0, cls.hidden
    if superclass is not None:
        shape.strength = superclass.shape.strength or (STRENGTHS.get(name, 0) if trusted else 0)
        shape.is_enum = superclass.shape.is_enum or name == "java/lang/Enum"
        shape.is_finalizable = needs_finalizer(cls)
    lay_out(cls)
    return cls


cdef int modifiers_of(ClassFile file) except -1:
    cdef const u8* data = file.data
    cdef int modifiers = file.flags, table = file.find("InnerClasses"), row
    for row in range(table + 2, table + s4(data + table - 4) - 7 if table else 0, 8):
        if file.pool.class_name(u2(data + row)) == file.name:
            modifiers = u2(data + row + 6)
            break
    return modifiers & ~ACC_SUPER & 0x7FFF


cdef bint needs_finalizer(JavaClass cls) except -1:
    cdef Method method
    for method in cls.methods:
        if method.name == "finalize" and method.descriptor == "()V":
            bytecode = method.member.bytecode()
            return bytecode is None or len(bytecode.code) > 1  # more than a bare `return`
    return cls.superclass.shape.is_finalizable


cdef int lay_out(JavaClass cls) except -1:
    cdef Field field
    cdef list fields = [field for field in cls.fields if not field.flags & ACC_STATIC]
    for name, descriptor in injected_fields(cls).items():
        cls.fields_by_name[name] = Field(cls, None, name, descriptor)
        fields.append(cls.fields_by_name[name])
    cdef bint contended = cls.trusted and CONTENDED in annotations(cls.file)
    cls.layout = None if cls.superclass is None else cls.superclass.layout
    if fields or contended or cls.layout is None or cls.layout.padded:
        cls.layout = Layout(cls.layout)
        cls.layout.add(fields, cls.trusted, contended)
    cls.shape.size = cls.layout.size

    cdef u32 k
    cdef Shape* parent = cls.shape if cls.superclass is None else cls.superclass.shape
    offsets = [parent.references[k] for k in range(parent.reference_count)]
    offsets += [field.offset for field in fields if field.kind == b"L"]
    cls.shape.reference_count = len(offsets)
    cls.shape.references = <u32*>new_pinned(len(offsets) * sizeof(u32))
    for k in range(cls.shape.reference_count):
        cls.shape.references[k] = offsets[k]
    return 0


cdef JavaClass make_array_class(JavaClass component, JavaClass root, list interfaces):
    cdef str name = "[" + component.descriptor
    cdef JavaClass cls = new_class(component.loader, name, name, root, interfaces)
    cdef char kind = kind_of(component.descriptor)
    cls.component, cls.package, cls.state = component, component.package, INITIALISED
    if component.hidden or component.component is not None:
        cls.java_name = "[" + (f"L{component.java_name};" if component.hidden else component.java_name)
    cls.flags = component.flags & ACC_PUBLIC | ACC_ABSTRACT | ACC_FINAL
    cls.shape.flags = cls.flags
    cls.shape.modifiers = component.shape.modifiers & (ACC_PUBLIC | ACC_PRIVATE | ACC_PROTECTED)
    cls.shape.modifiers |= ACC_ABSTRACT | ACC_FINAL
    cls.shape.component, cls.shape.holds_references = component.word, kind == b"L"
    cls.shape.element_shift = (<object>size_of_kind(kind)).bit_length() - 1
    component.shape.array = cls.word
    return cls


cdef JavaClass make_primitive_class(Loader loader, str descriptor, str name):
    cdef JavaClass cls = new_class(loader, name, descriptor, None, [])
    cls.flags = cls.shape.flags = cls.shape.modifiers = ACC_PUBLIC | ACC_ABSTRACT | ACC_FINAL
    cls.shape.is_primitive, cls.state = True, INITIALISED
    return cls


cdef int mirror_size(JavaClass cls, JavaClass class_class) except -1:
    """Also gives the statics their offsets."""
    cdef Field field
    cdef list statics = [field for field in cls.fields if field.flags & ACC_STATIC]
    return place_statics(statics, class_class.shape.size) if statics else class_class.shape.size


cdef int make_mirror(JavaClass cls, JavaClass class_class) except -1:
    """Mirrors are pinned and hold their class's statics, so a static has a fixed address."""
    cdef Field field
    cdef int size = mirror_size(cls, class_class)
    cdef Object* mirror = <Object*>new_pinned(size)
    cdef Word ref = word_of(vm, mirror)
    cdef u32 k
    charge(size)
    mirror.shape = class_class.word
    if "+0x" not in cls.name:  # a hidden class's name holds counters, so it is hashed as any object is
        mirror.hash = hash_of_name(cls.name)
    cls.cell, cls.shape.mirror = new_cell(ref), ref
    reference_at(vm, ref, vm.offsets.mirror_shape)[0] = cls.word
    for k in range(class_class.shape.reference_count):
        append(&pinned_slots, reference_at(vm, ref, class_class.shape.references[k]))
    for field in cls.fields:
        if field.flags & ACC_STATIC and field.kind == b"L":
            append(&pinned_slots, reference_at(vm, ref, field.offset))
    if class_class.find_field("modifiers") is not None:  # where Class answers these without natives
        cls["modifiers"], cls["primitive"] = cls.shape.modifiers, cls.shape.is_primitive
    return 0


def hash_by_name(Ref object, str name):
    header(vm, object.cell[0]).hash = hash_of_name(name)
    return header(vm, object.cell[0]).hash


cdef int hash_of_name(str name) except 0:
    """An identity hash that does not depend on how many were handed out before."""
    return crc32(name.encode("utf-8", "surrogatepass")) & 0x7FFFFFFF or 1
