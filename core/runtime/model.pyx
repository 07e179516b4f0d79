"""Objects, classes, fields and methods, as slow paths and Python see them."""

cimport cython
from cpython.unicode cimport PyUnicode_DecodeLatin1
from libc.string cimport memcpy

from indybench.core.classfile.flags cimport ACC_ABSTRACT, ACC_NATIVE, ACC_PRIVATE, ACC_PROTECTED, ACC_PUBLIC
from indybench.core.classfile.flags cimport ACC_STATIC, ACC_VARARGS
from indybench.core.memory.heap cimport HEAP_START, free_cell, new_cell, vm
from indybench.core.memory.layout cimport ARRAY_BASE, address, header, is_subtype, mirrored, put_int
from indybench.core.memory.layout cimport read, shape_at, size_of_kind, u16, write
from indybench.core.runtime.initialisation cimport initialise
from indybench.core.runtime.objects cimport new_bytes, new_string, throwable

from indybench.core.classfile.annotations import annotations
from indybench.core.classfile.descriptors import split
from indybench.core.runtime import messages

cdef dict kinds_cache = {}


cdef void set_runner(object (*runner)(Method, tuple)) noexcept:
    global run_method
    run_method = runner


cdef char kind_of(str descriptor) except 0:
    cdef Py_UCS4 first = descriptor[0]
    return b"L" if first == "[" else <char>first


cdef bytes kinds_of(str descriptor):
    """The kinds of a method descriptor's parameters and then of its result."""
    if descriptor not in kinds_cache:
        parameters, result = split(descriptor)
        kinds_cache[descriptor] = bytes([kind_of(each) for each in (*parameters, result)])
    return kinds_cache[descriptor]


cdef JavaClass class_at(Word shape):
    return <JavaClass>shape_at(vm, shape).cls


cdef Ref wrap(Word ref):
    if not ref:
        return None
    if ref < HEAP_START >> 3:  # only mirrors are pinned
        return class_at(mirrored(vm, ref))
    cdef Ref root = Ref.__new__(Ref)
    root.cell = new_cell(ref)
    return root


cdef Ref as_reference(value):
    if type(value) is str:
        return new_string(value)
    if type(value) is bytes:
        return new_bytes(value)
    return <Ref?>value if value is not None else None


cdef object to_python(char kind, Slot value):
    if kind == b"L":
        return wrap(value.ref)
    if kind == b"J":
        return value.j
    if kind == b"D":
        return value.d
    if kind == b"F":
        return value.f
    if kind == b"V":
        return None
    if kind == b"Z":
        return <bint>(value.i & 1)
    if kind == b"B":
        return <signed char>value.i
    if kind == b"S":
        return <short>value.i
    return <u16>value.i if kind == b"C" else value.i


cdef Slot to_java(char kind, value) except *:
    cdef Slot slot
    slot.j = 0
    if kind == b"L":
        slot.ref = unwrap(value)
    elif kind == b"D":
        slot.d = value
    elif kind == b"F":
        slot.f = value
    elif kind == b"J":
        slot.j = value
    elif kind != b"V":
        put_int(&slot, <i64>value)
    return slot


cdef struct Place:
    size_t offset
    char kind


cdef Place place_of(Ref ref, key) except *:
    cdef Field field
    cdef JavaClass cls = class_at(header(vm, ref.cell[0]).shape)
    cdef char kind
    if isinstance(key, int):
        check_range(ref, key, 1)
        kind = kind_of(cls.component.descriptor)
        return Place(ARRAY_BASE + <size_t>key * size_of_kind(kind), kind)
    field = key if type(key) is Field else instance_field(cls, key)
    if field is None:
        raise LookupError(f"{cls.java_name} has no field {key}")
    if field.flags & ACC_STATIC and ref is not field.owner:
        raise LookupError(f"{field.owner.name}.{field.name} is static")
    return Place(field.offset, field.kind)


cdef Field instance_field(JavaClass cls, str name):
    """The one declared highest up: the VM means the JDK's, and a subclass may reuse the name."""
    cdef Field field = cls.fields_by_name.get(name)
    if field is None:
        field = None if cls.superclass is None else instance_field(cls.superclass, name)
        for declared in cls.fields if field is None else ():
            if declared.name == name and not declared.is_static:
                field = declared
        cls.fields_by_name[name] = field
    return field


cdef char* check_range(Ref array, i64 start, i64 count) except NULL:
    cdef JavaClass cls = class_at(header(vm, array.cell[0]).shape)
    if cls.component is None:
        raise TypeError(f"{cls.name} is not an array")
    if start < 0 or count < 0 or start + count > header(vm, array.cell[0]).length:
        raise IndexError(f"{count} elements from {start}")
    return address(vm, array.cell[0]) + ARRAY_BASE + (start << cls.shape.element_shift)


@cython.freelist(64)
cdef class Ref:
    def __dealloc__(self):
        if self.cell:
            free_cell(self.cell)

    @property
    def cls(self):
        return class_at(header(vm, self.cell[0]).shape)

    @property
    def length(self):
        check_range(self, 0, 0)
        return header(vm, self.cell[0]).length

    def __eq__(self, other):
        return isinstance(other, Ref) and self.cell[0] == unwrap(other)

    def __repr__(self):
        return f"<a {self.cls.java_name}>"

    def __getitem__(self, key):
        cdef Place place = place_of(self, key)
        cdef Slot value
        value.j = read(address(vm, self.cell[0]) + place.offset, place.kind)
        return to_python(place.kind, value)

    def __setitem__(self, key, value):
        cdef Place place = place_of(self, key)
        if place.kind == b"L":
            value = as_reference(value)
        write(vm, address(vm, self.cell[0]) + place.offset, place.kind, to_java(place.kind, value))

    def elements(self):
        return [self[index] for index in range(self.length)]

    def read(self, i64 start=0, count=None):
        if count is None:
            count = self.length - start
        cdef JavaClass cls = self.cls
        return check_range(self, start, count)[:<i64>count << cls.shape.element_shift]

    def address_of(self, i64 start, i64 count):
        return <size_t>check_range(self, start, count)

    def write(self, i64 start, const unsigned char[::1] data):
        cdef JavaClass cls = self.cls
        if cls.shape.holds_references or len(data) % (1 << cls.shape.element_shift):
            raise TypeError(f"these bytes are not elements of a {cls.name}")
        cdef char* target = check_range(self, start, len(data) >> cls.shape.element_shift)
        if len(data):
            memcpy(target, &data[0], len(data))

    def text(self):
        cdef Ref value = self["value"]
        if self["coder"]:
            return value.read().decode("utf-16-le", "surrogatepass")
        return PyUnicode_DecodeLatin1(check_range(value, 0, 0), header(vm, value.cell[0]).length, NULL)

    def call(self, str name, str descriptor, *arguments):
        return run_method(self.cls.method(name, descriptor), (self, *arguments))


cdef class Loader:
    def __init__(self, Ref object):
        self.object, self.classes, self.modules = object, {}, {}


cdef class JavaClass(Ref):
    def __eq__(self, other):
        return self is other

    def __hash__(self):
        return self.word

    def __repr__(self):
        return f"<class {self.java_name}>"

    @property
    def modifiers(self):
        return self.shape.modifiers

    @property
    def instance_size(self):
        return self.shape.size

    @property
    def is_interface(self):
        return self.shape.is_interface

    @property
    def is_primitive(self):
        return self.shape.is_primitive

    @property
    def is_initialised(self):
        return self.state == INITIALISED

    cpdef bint is_subtype_of(self, JavaClass other) noexcept:
        return is_subtype(vm, self.word, other.word)

    cdef bint shares_package(self, JavaClass other) noexcept:
        return self.loader is other.loader and self.package == other.package

    cpdef Field find_field(self, str name, str descriptor=None):
        cdef Field field
        cdef JavaClass parent
        if self.declared_fields is None:
            self.declared_fields = {}
            for field in self.fields:
                self.declared_fields[field.name] = (*self.declared_fields.get(field.name, ()), field)
        for field in self.declared_fields.get(name, ()):
            if descriptor is None or field.descriptor == descriptor:
                return field
        for parent in (*self.interfaces, self.superclass):
            if parent is not None and (field := parent.find_field(name, descriptor)) is not None:
                return field
        return None

    cpdef Field field(self, str name):
        cdef Field field = self.find_field(name) or self.fields_by_name.get(name)
        if field is None:
            raise LookupError(f"{self.java_name} has no field {name}")
        return field

    cpdef Method declared_method(self, str name, str descriptor):
        cdef Method method
        if self.methods_by_key is None:
            self.methods_by_key = {(method.name, method.descriptor): method for method in self.methods}
        return self.methods_by_key.get((name, descriptor))

    cpdef Method find_method(self, str name, str descriptor):
        cdef JavaClass cls = self
        cdef Method method
        while cls is not None:
            method = cls.declared_method(name, descriptor)
            if method is None and cls.name in POLYMORPHIC_OWNERS:
                method = polymorphic_method(cls, name)
            # An interface inherits only the public instance methods of Object.
            if method is not None and (
                cls is self
                or not self.shape.is_interface
                or method.flags & (ACC_PUBLIC | ACC_STATIC) == ACC_PUBLIC
            ):
                return method
            cls = cls.superclass
        candidates = self.most_specific(name, descriptor)
        defaults = [method for method in candidates if not method.flags & ACC_ABSTRACT]
        return (defaults or candidates or [None])[0]

    cpdef Method method(self, str name, str descriptor):
        cdef Method method = self.find_method(name, descriptor)
        if method is None:
            raise LookupError(f"{self.java_name} has no method {name}{descriptor}")
        return method

    cdef list most_specific(self, str name, str descriptor):
        """The maximally-specific superinterface methods (JVMS 5.4.3.3)."""
        cdef JavaClass interface
        cdef Method method, other
        cdef list found = [], specific = []
        for interface in self.all_interfaces:
            method = interface.declared_method(name, descriptor)
            if method is not None and not method.flags & (ACC_PRIVATE | ACC_STATIC):
                found.append(method)
        for method in found:
            for other in found:
                if other is not method and other.owner.is_subtype_of(method.owner):
                    break
            else:
                specific.append(method)
        return specific

    cpdef Method select(self, Method resolved, bint by_interface=False):
        if resolved.flags & ACC_PRIVATE:
            return resolved
        cdef Method selected = overrider(self, resolved), method
        if selected is None:
            candidates = self.most_specific(resolved.name, resolved.descriptor)
            defaults = [method for method in candidates if not method.flags & ACC_ABSTRACT]
            if len(defaults) > 1 and not by_interface:  # for invokeinterface, HotSpot finds none
                message = messages.conflicting_defaults(defaults)
                raise throwable("java/lang/IncompatibleClassChangeError", message)
            selected = defaults[0] if len(defaults) == 1 else None
        elif by_interface and not selected.flags & ACC_PUBLIC:
            raise throwable("java/lang/IllegalAccessError", f"'{messages.method_name(selected)}'")
        if selected is None or selected.flags & ACC_ABSTRACT:
            message = messages.abstract_method(self, resolved, selected)
            raise throwable("java/lang/AbstractMethodError", message)
        return selected


cdef frozenset POLYMORPHIC_OWNERS = frozenset(["java/lang/invoke/MethodHandle", "java/lang/invoke/VarHandle"])


cdef Method polymorphic_method(JavaClass cls, str name):
    for method in cls.methods:
        if method.name == name and method.is_polymorphic:
            return method
    return None


cdef Method overrider(JavaClass cls, Method resolved):
    """The lowest method in a class and its superclasses that can override `resolved` (JVMS 5.4.5)."""
    if cls is None:
        return None
    if cls is resolved.owner:
        return resolved
    cdef Method own = cls.declared_method(resolved.name, resolved.descriptor)
    if own is None or own.flags & (ACC_PRIVATE | ACC_STATIC):
        return overrider(cls.superclass, resolved)
    if resolved.flags & (ACC_PUBLIC | ACC_PROTECTED) or cls.shares_package(resolved.owner):
        return own
    # From another package, only through an override in between that opened the method up.
    cdef Method between = overrider(cls.superclass, resolved)
    if between.flags & (ACC_PUBLIC | ACC_PROTECTED) or cls.shares_package(between.owner):
        return own
    return between


@cython.no_gc
cdef class Field:
    def __init__(self, JavaClass owner, Member member, str name, str descriptor):
        self.owner, self.member, self.name, self.descriptor = owner, member, name, descriptor
        self.flags = 0 if member is None else member.flags
        self.kind = kind_of(descriptor)

    @property
    def is_static(self):
        return <bint>(self.flags & ACC_STATIC)


@cython.no_gc
cdef class Method:
    def __cinit__(self, JavaClass owner, Member member):
        self.owner, self.member = owner, member
        self.name, self.descriptor, self.flags = member.name, member.descriptor, member.flags

    def __repr__(self):
        return f"<method {self.owner.java_name}.{self.name}{self.descriptor}>"

    @property
    def is_static(self):
        return <bint>(self.flags & ACC_STATIC)

    @property
    def is_polymorphic(self):
        cdef int wanted = ACC_NATIVE | ACC_VARARGS
        return self.flags & wanted == wanted and self.owner.name in POLYMORPHIC_OWNERS

    @property
    def is_hidden(self):
        return self.hidden or self.owner.hidden or self.has_annotation("Ljdk/internal/vm/annotation/Hidden;")

    cdef bytes signature(self):
        if self.kinds is None:
            self.kinds = (b"" if self.flags & ACC_STATIC else b"L") + kinds_of(self.descriptor)
        return self.kinds

    cpdef bint has_annotation(self, str descriptor) except -1:
        return (
            self.owner.trusted
            and self.member.find("RuntimeVisibleAnnotations") != 0
            and descriptor in annotations(self.member)
        )

    cpdef Method at_descriptor(self, str descriptor):
        if self.variants is None:
            self.variants = {}
        cdef Method variant = self.variants.get(descriptor)
        if variant is None:
            variant = self.variants[descriptor] = Method(self.owner, self.member)
            variant.descriptor, variant.hidden = descriptor, True
        return variant

    def __call__(self, *arguments):
        if self.flags & ACC_STATIC:
            initialise(self.owner)
        return run_method(self, arguments)


cdef class JavaError(Exception):
    def __init__(self, Ref thrown not None):
        self.throwable = thrown

    def __str__(self):
        message = self.throwable["detailMessage"]
        return self.throwable.cls.java_name + ("" if message is None else f": {message.text()}")
