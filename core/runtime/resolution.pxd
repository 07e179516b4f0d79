from indybench.core.runtime.model cimport Field, JavaClass, JavaError, Method, Ref

# These may run Java code, and throw.
cpdef JavaClass resolve_class(JavaClass referrer, int index)
cpdef Ref resolve_string(JavaClass referrer, int index)
cpdef Field resolve_field(JavaClass referrer, int index)
cpdef Method resolve_method(JavaClass referrer, int index)
cpdef JavaClass nest_host(JavaClass cls)
cpdef bint can_access(JavaClass referrer, JavaClass owner, int flags) except -1
cpdef bint is_linkage_error(JavaError error) except -1
cpdef JavaError again(JavaError failure)
cdef bint is_magic_accessor(JavaClass cls) noexcept
cdef bint extends(JavaClass cls, str name) noexcept
