from indybench.core.classfile.parser cimport ClassFile

cpdef int check_format(ClassFile file, bint any_name=*) except -1
