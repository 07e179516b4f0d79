from indybench.core.runtime.model cimport Method

# Neither collects or runs Java code.
cdef bint is_disposable(Method method) except -1
cdef int translate_disposably(Method method) except -1
