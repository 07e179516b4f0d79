cimport cython
from libc.stdint cimport uint8_t

from indybench.core.classfile.parser cimport ClassFile, ConstantPool


# Each index is that of a Utf8 entry, and each check raises ClassFormatError.
@cython.final
cdef class Spelling:
    cdef ClassFile file
    cdef ConstantPool pool
    cdef bint any_name

    cdef int check_encoding(self, int index) except -1
    cdef int check_class_name(self, int index) except -1
    cdef int check_field(self, int name, int descriptor) except -1  # returns the slots of its type
    cdef int check_field_name(self, int name) except -1
    cdef int check_method(self, int name, int descriptor) except -1  # returns the slots of its parameters
    cdef int check_method_descriptor(self, int name, int descriptor) except -1  # likewise; name may be 0
    cdef uint8_t initial(self, int index) except? 0
