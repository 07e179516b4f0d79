"""The class being verified: the types in its constant pool, and how they are related.

A class is loaded only where its name cannot decide the matter. Like HotSpot, we look at the target of an
assignment first, so a program fails for a missing class only if it does there.
"""

from cpython.mem cimport PyMem_Calloc, PyMem_Free

from indybench.core.classfile.flags cimport ACC_PROTECTED
from indybench.core.classfile.opcodes cimport u2
from indybench.core.classfile.parser cimport CLASS, DYNAMIC, FIELD_REF, INVOKE_DYNAMIC, NAME_AND_TYPE
from indybench.core.runtime.loading cimport load_for_verifier
from indybench.core.verifier.types cimport ANY_ARRAY, ANY_REFERENCE, BOOLEAN, BYTE, BYTES_OR_BOOLEANS
from indybench.core.verifier.types cimport CLONEABLE, DIMENSION, NULL_TYPE, OBJECT, SERIALIZABLE, TOP
from indybench.core.verifier.types cimport class_type, dimensions, is_class, is_initialised_reference
from indybench.core.verifier.types cimport is_reference, method_types, name_of, value_type


cdef class Environment:
    def __cinit__(self, JavaClass cls):
        self.cls, self.pool = cls, cls.file.pool
        self.entries = <Entry*>PyMem_Calloc(self.pool.count, sizeof(Entry))
        if self.entries == NULL:
            raise MemoryError()
        self.this = self.entries[cls.file.this_index].type = class_type(cls.name)  # a hidden class's is new
        self.superclass = TOP if cls.superclass is None else class_type(cls.superclass.name)

    def __dealloc__(self):
        PyMem_Free(self.entries)

    cdef Entry* entry(self, int index) except NULL:
        """The index is that of a class, a field, a method, a dynamic constant or a call site."""
        if not self.entries[index].type:
            read_entry(self, index, self.entries + index)
        return self.entries + index

    cdef bint declares_field(self, int index) except -1:
        _, name, descriptor = self.pool.member(index)
        field = self.cls.find_field(name, descriptor)
        return self.entry(index).owner == self.this and field is not None and field.owner is self.cls

    cdef bint is_direct_supertype(self, Type type) except -1:
        return type == self.superclass or is_class(type) and name_of(type) in self.cls.file.interface_names

    cdef bint is_assignable(self, Type source, Type target) except -1:
        if source == target or target == TOP:
            return True
        if target == ANY_REFERENCE:
            return is_reference(source)
        if target == ANY_ARRAY:
            return source == NULL_TYPE or dimensions(source) != 0
        if target == BYTES_OR_BOOLEANS:
            return source in (NULL_TYPE, BYTE + DIMENSION, BOOLEAN + DIMENSION)
        if target == NULL_TYPE or not (is_initialised_reference(source) and is_initialised_reference(target)):
            return False
        if source == NULL_TYPE or target == OBJECT:
            return True
        if dimensions(target):
            return dimensions(source) and self.is_assignable(source - DIMENSION, target - DIMENSION)
        if dimensions(source) and self.infers:  # HotSpot then takes an array of primitives for an Object
            if is_initialised_reference(source - DIMENSION):
                return target in (CLONEABLE, SERIALIZABLE)
            source = OBJECT
        cdef JavaClass wanted = load(self, target)
        if dimensions(source):
            return target in (CLONEABLE, SERIALIZABLE)
        return wanted.shape.is_interface or load(self, source).is_subtype_of(wanted)

    cdef Type merge(self, Type first, Type second) except -1:
        """The nearest common supertype, with interfaces as Object (JVMS 4.10.2.2)."""
        if first == second:
            return first
        if not (is_initialised_reference(first) and is_initialised_reference(second)):
            return TOP
        if first == NULL_TYPE or second == NULL_TYPE:
            return second if first == NULL_TYPE else first
        cdef Type element
        if dimensions(first) and dimensions(second):
            element = self.merge(first - DIMENSION, second - DIMENSION)
            return OBJECT if element == TOP else element + DIMENSION
        if first == OBJECT or second == OBJECT or dimensions(first) or dimensions(second):
            return OBJECT
        cdef JavaClass common = load(self, first)
        if common.shape.is_interface:
            return OBJECT
        cdef JavaClass other = load(self, second)
        while not (other.is_subtype_of(common) and is_known_by_name(self, common)):
            common = common.superclass
        return class_type(common.name)

    cdef bint passes_protected_check(self, int index, Type receiver) except -1:
        """Another package's protected member is open only through this class's instances (JVMS 4.10.1.8)."""
        cdef Type owner = self.entry(index).owner
        if receiver == self.this or not is_class(owner):
            return True
        cdef JavaClass named = self.cls.superclass
        cdef str name = name_of(owner)
        while named is not None and named.name is not name and named.name != name:
            named = named.superclass
        if named is None:
            return True
        named = load(self, owner)
        _, name, descriptor = self.pool.member(index)
        is_field = self.pool.tag(index) == FIELD_REF
        member = named.find_field(name, descriptor) if is_field else named.find_method(name, descriptor)
        if member is None or not member.flags & ACC_PROTECTED or self.cls.shares_package(member.owner):
            return True
        if dimensions(receiver):
            return owner == OBJECT and name == "clone"
        return receiver != OBJECT and self.is_assignable(receiver, self.this)


cdef int read_entry(Environment environment, int index, Entry* entry) except -1:
    cdef ConstantPool pool = environment.pool
    cdef int tag = pool.tag(index)
    cdef const Type* types
    if tag == CLASS:
        entry.type = class_type(pool.class_name(index))
        return 0
    cdef const unsigned char* reference = pool.entry(index, FIELD_REF, INVOKE_DYNAMIC)
    cdef const unsigned char* name_and_type = pool.entry(u2(reference + 2), NAME_AND_TYPE, NAME_AND_TYPE)
    if tag < DYNAMIC:
        entry.owner = environment.entry(u2(reference)).type
    if tag in (FIELD_REF, DYNAMIC):
        entry.type = value_type(pool.utf8(u2(name_and_type + 2)))
        return 0
    types = method_types(pool.utf8(u2(name_and_type + 2)))
    entry.parameter_count, entry.type, entry.parameters = types[0], types[1], types + 2
    entry.is_special = pool.data[pool.offsets[u2(name_and_type)] + 3] == b"<"
    entry.is_constructor = entry.is_special and pool.utf8(u2(name_and_type)) == "<init>"
    return 0


cdef bint is_known_by_name(Environment environment, JavaClass cls) except -1:
    """A superclass from another loader can share its name with a different class of ours."""
    return cls.superclass is None or load(environment, class_type(cls.name)) is cls


cdef JavaClass load(Environment environment, Type named):
    if named == environment.this:
        return environment.cls
    return load_for_verifier(environment.cls.loader, name_of(named))
