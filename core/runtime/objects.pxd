from indybench.core.runtime.model cimport JavaClass, JavaError, Ref

# All of these may collect and throw.
cpdef Ref new_object(JavaClass cls)
cdef JavaError bad_length(int length)
cpdef Ref new_array(JavaClass component, int length)
cpdef Ref new_multi_array(JavaClass cls, lengths)
cdef Ref new_bytes(bytes data)
cpdef Ref new_string(str text)
cpdef Ref intern(string)
cpdef JavaError throwable(str class_name, str message=*, Ref cause=*)
