cimport cython

from indybench.core.classfile.parser cimport ConstantPool
from indybench.core.runtime.model cimport JavaClass
from indybench.core.verifier.types cimport Type

# What the verifier needs of a constant pool entry.
cdef struct Entry:
    Type owner  # of a field or method
    Type type  # a class itself, the type of a field or constant, or the result of a method
    const Type* parameters
    int parameter_count
    bint is_constructor, is_special  # any name that starts with "<" is special


@cython.final
cdef class Environment:
    cdef JavaClass cls
    cdef ConstantPool pool
    cdef Type this, superclass
    cdef Entry* entries
    cdef bint infers  # the class is verified by inference, whose rules differ a little

    cdef Entry* entry(self, int index) except NULL
    cdef bint declares_field(self, int index) except -1
    cdef bint is_direct_supertype(self, Type type) except -1

    # These may load classes, and so run Java code and throw.
    cdef bint is_assignable(self, Type source, Type target) except -1
    cdef Type merge(self, Type first, Type second) except -1
    cdef bint passes_protected_check(self, int index, Type receiver) except -1
