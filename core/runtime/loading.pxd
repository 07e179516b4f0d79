from indybench.core.runtime.model cimport JavaClass, Loader, Ref

cdef Loader boot

# Any of these may throw. With a loader other than the boot loader, they run Java code.
cpdef Loader loader_of(Ref object)
cpdef JavaClass boot_class(str name)
cpdef JavaClass find_class(Loader loader, str name)
cpdef JavaClass load_class(Loader loader, str name)
cpdef JavaClass class_for(Loader loader, str descriptor)
cpdef JavaClass array_of(JavaClass component)
cdef JavaClass load_for_verifier(Loader loader, str name)  # counts nothing
