from indybench.core.classfile.parser cimport ClassFile
from indybench.core.runtime.model cimport JavaClass, Loader

# None of these collects or runs Java code.
cdef JavaClass make_class(
    Loader loader, ClassFile file, JavaClass superclass, list interfaces, str hidden_name, bint trusted
)
cdef JavaClass make_array_class(JavaClass component, JavaClass root, list interfaces)
cdef JavaClass make_primitive_class(Loader loader, str descriptor, str name)
cdef int make_mirror(JavaClass cls, JavaClass class_class) except -1
cdef int mirror_size(JavaClass cls, JavaClass class_class) except -1
