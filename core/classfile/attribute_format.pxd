from indybench.core.classfile.parser cimport ClassFile, Member
from indybench.core.classfile.spelling cimport Spelling

# These raise ClassFormatError.
cdef int check_class_flags(ClassFile file, int flags) except -1  # its own, or an inner class's
cdef int check_class_attributes(Spelling spelling, int bootstraps_needed) except -1
cdef int check_field_attributes(Spelling spelling, Member field) except -1
cdef int check_method_attributes(Spelling spelling, Member method, int argument_slots) except -1
