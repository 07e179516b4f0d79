from indybench.core.runtime.model cimport Method
from indybench.core.verifier.environment cimport Environment

cdef int infer_types(Environment environment, Method method) except -1
