cimport cython

from indybench.core.classfile.parser cimport Bytecode, ClassFile, Member
from indybench.core.memory.layout cimport Code, Shape, Slot, Tally, Word, i64

cdef enum State:
    LOADED
    INITIALISING
    INITIALISED
    ERRONEOUS


cdef class Ref:
    cdef Word* cell


@cython.final
cdef class Loader:
    cdef public Ref object, unnamed_module
    cdef readonly dict classes, modules


@cython.final
cdef class JavaClass(Ref):
    cdef Shape* shape
    cdef Word word  # of its shape
    cdef readonly str name, java_name, descriptor, package
    cdef readonly int flags
    cdef readonly ClassFile file
    cdef readonly Loader loader
    cdef readonly JavaClass superclass, component
    cdef public JavaClass host
    cdef readonly list interfaces, fields, methods
    cdef readonly bint hidden
    cdef bint trusted  # the VM honours its annotations
    cdef list all_interfaces
    cdef dict fields_by_name  # a cache; injected fields too
    cdef dict declared_fields, methods_by_key
    cdef list resolved  # by constant pool index
    cdef object layout  # what subclasses build on
    cdef bint linked
    cdef readonly bint unclaimed  # loaded for the verifier, and not yet asked for by the program
    cdef State state
    cdef object initialiser  # the thread, while INITIALISING; the cause to report, when ERRONEOUS

    cpdef bint is_subtype_of(self, JavaClass other) noexcept
    cpdef Field find_field(self, str name, str descriptor=*)
    cpdef Method find_method(self, str name, str descriptor)
    cpdef Method declared_method(self, str name, str descriptor)
    cpdef Field field(self, str name)
    cpdef Method method(self, str name, str descriptor)
    cpdef Method select(self, Method resolved, bint by_interface=*)
    cdef list most_specific(self, str name, str descriptor)
    cdef bint shares_package(self, JavaClass other) noexcept


@cython.final
cdef class Field:
    cdef readonly JavaClass owner
    cdef readonly Member member
    cdef readonly str name, descriptor
    cdef readonly int flags
    cdef public int offset
    cdef char kind


@cython.final
cdef class Method:
    cdef readonly JavaClass owner
    cdef readonly Member member
    cdef readonly str name, descriptor
    cdef readonly int flags
    cdef public bint hidden, is_sink
    cdef public object replacement
    cdef bytes kinds  # of the receiver, the parameters and, last, the result; see signature()
    cdef dict variants

    # The engine's state. None of it exists before the method is linked to or called.
    cdef Code* code
    cdef Bytecode bytecode
    cdef list text_parameters  # of a bound native: the arguments that it takes as str
    cdef object survey
    cdef list liveness
    cdef dict profiles  # the Word of each linked call's Profile, by bci
    cdef bytearray linked  # by bci: whether the instruction has been linked for good
    cdef int optimisations
    cdef i64* executions  # by bci, while counting
    cdef Tally* allocations

    cdef bytes signature(self)
    cpdef bint has_annotation(self, str descriptor) except -1
    cpdef Method at_descriptor(self, str descriptor)


cdef class JavaError(Exception):
    cdef readonly Ref throwable


# Runs a method on the current thread. The engine supplies it.
cdef object (*run_method)(Method method, tuple arguments)
cdef void set_runner(object (*runner)(Method, tuple)) noexcept

cdef char kind_of(str descriptor) except 0
cdef bytes kinds_of(str descriptor)
cdef Ref wrap(Word ref)
cdef JavaClass class_at(Word shape)
cdef Ref as_reference(value)  # may collect
cdef object to_python(char kind, Slot value)
cdef Slot to_java(char kind, value) except *  # a reference must already be a Ref or None

cdef inline Word unwrap(Ref ref) noexcept:
    return 0 if ref is None else ref.cell[0]
