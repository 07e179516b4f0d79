cdef double sin(double x) noexcept nogil
cdef double cos(double x) noexcept nogil
cdef double tan(double x) noexcept nogil
cdef double exp(double x) noexcept nogil
cdef double log(double x) noexcept nogil
cdef double log10(double x) noexcept nogil
cdef double power(double x, double y) noexcept nogil
