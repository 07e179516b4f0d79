from libc.stdint cimport int64_t

#   | the name's number, or a bci | dimensions: 8 bits | sort: 4 bits |
ctypedef int64_t Type

cdef enum:
    # The sorts. The first nine are the tags of a StackMapTable.
    TOP, INT, FLOAT, DOUBLE, LONG, NULL_TYPE, UNINITIALISED_THIS, NAMED, UNINITIALISED
    RETURN_ADDRESS
    BOOLEAN, BYTE, CHAR, SHORT  # only as the elements of arrays
    UPPER_HALF  # of the long or double in the slot below
    VOID

    DIMENSION = 1 << 4
    DETAIL = 1 << 12
    MAX_DIMENSIONS = 255

    OBJECT = NAMED
    STRING = NAMED + DETAIL
    CLASS = NAMED + 2 * DETAIL
    THROWABLE = NAMED + 3 * DETAIL
    CLONEABLE = NAMED + 4 * DETAIL
    SERIALIZABLE = NAMED + 5 * DETAIL
    METHOD_TYPE = NAMED + 6 * DETAIL
    METHOD_HANDLE = NAMED + 7 * DETAIL

    # No value has these types. They are what some instructions accept.
    ANY_REFERENCE = TOP + DETAIL  # initialised or not
    ANY_ARRAY = TOP + 2 * DETAIL
    BYTES_OR_BOOLEANS = TOP + 3 * DETAIL

cdef Type class_type(str name) except -1  # of a Class entry, which may name an array
cdef Type value_type(str descriptor) except -1
cdef const Type* method_types(str descriptor) except NULL  # the number of parameters, the result, and each
cdef str name_of(Type named)
cdef str mismatch(Type found, str place, Type wanted)  # the reason for a VerifyError

cdef inline int sort_of(Type type) noexcept:
    return type & (DIMENSION - 1)

cdef inline int dimensions(Type type) noexcept:
    return (type & (DETAIL - 1)) // DIMENSION

cdef inline bint is_class(Type type) noexcept:
    return type & (DETAIL - 1) == NAMED

cdef inline bint is_initialised_reference(Type type) noexcept:
    return type == NULL_TYPE or sort_of(type) == NAMED or dimensions(type) != 0

cdef inline bint is_reference(Type type) noexcept:
    return is_initialised_reference(type) or type == UNINITIALISED_THIS or sort_of(type) == UNINITIALISED

cdef inline bint is_wide(Type type) noexcept:
    return type == LONG or type == DOUBLE
