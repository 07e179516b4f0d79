cimport cython
from libc.stdint cimport uint8_t

from indybench.core.classfile.opcodes cimport u2

cpdef enum:  # the tags of constant pool entries
    UTF8 = 1
    INTEGER = 3
    FLOAT, LONG, DOUBLE, CLASS, STRING, FIELD_REF, METHOD_REF, INTERFACE_METHOD_REF, NAME_AND_TYPE
    METHOD_HANDLE = 15
    METHOD_TYPE, DYNAMIC, INVOKE_DYNAMIC, MODULE, PACKAGE

cdef struct Cursor:
    const uint8_t* data
    Py_ssize_t at, end

cdef int truncated() except -1
cdef Cursor open_body(ConstantPool pool, int body) noexcept
cdef int class_flags(int written, int major_version) noexcept
cdef bint is_recognised(str attribute, int major_version) except -1

cdef inline const uint8_t* take(Cursor* cursor, Py_ssize_t size) except NULL:
    if not 0 <= size <= cursor.end - cursor.at:
        truncated()
    cursor.at += size
    return cursor.data + cursor.at - size

cdef inline int take_u2(Cursor* cursor) except -1:
    return u2(take(cursor, 2))


@cython.final
cdef class ConstantPool:
    cdef bytes data  # the whole class file
    cdef int count, major_version
    cdef int* offsets  # of each entry's tag; 0 for an unusable index
    cdef list strings

    cdef int tag_or_zero(self, int index) noexcept
    cdef const uint8_t* entry(self, int index, int first_tag, int last_tag) except NULL
    cpdef int tag(self, int index) except -1
    cpdef str utf8(self, int index)
    cdef str string(self, int index)
    cpdef number(self, int index)
    cpdef str class_name(self, int index)
    cpdef tuple name_and_type(self, int index)
    cpdef tuple member(self, int index)
    cpdef tuple operands(self, int index)


cdef class Attributed:
    cdef readonly ConstantPool pool
    cdef int table  # where attributes_count is

    cdef int find(self, str name, int after=*) except -1
    cpdef bytes attribute(self, str name)
    cpdef tuple indices(self, str name)


@cython.final
cdef class Bytecode(Attributed):
    cdef readonly int max_stack, max_locals
    cdef readonly bytes code
    cdef readonly list handlers
    cdef list lines

    cpdef line_at(self, int bci)


@cython.final
cdef class Member(Attributed):
    cdef readonly int flags
    cdef readonly str name, descriptor
    cdef Bytecode code

    cpdef Bytecode bytecode(self)


@cython.final
cdef class ClassFile(Attributed):
    cdef readonly int minor_version, major_version, flags, this_index
    cdef readonly bytes data
    cdef readonly str name, super_name
    cdef readonly list interface_names, fields, methods
