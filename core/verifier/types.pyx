"""Verification types (JVMS 4.10.1.2), each as one integer. A class is known by its name alone."""

from indybench.core.classfile.descriptors import split

cdef list names = [
    "java/lang/Object",
    "java/lang/String",
    "java/lang/Class",
    "java/lang/Throwable",
    "java/lang/Cloneable",
    "java/io/Serializable",
    "java/lang/invoke/MethodType",
    "java/lang/invoke/MethodHandle",
]
cdef dict by_name = {name: NAMED + number * DETAIL for number, name in enumerate(names)}
cdef dict by_descriptor = dict.fromkeys("ZBCSI", INT) | {"J": LONG, "F": FLOAT, "D": DOUBLE, "V": VOID}
cdef dict signatures = {}
cdef dict ELEMENTS = by_descriptor | {"Z": BOOLEAN, "B": BYTE, "C": CHAR, "S": SHORT}
cdef dict WORDS = {
    TOP: "top",
    INT: "integer",
    FLOAT: "float",
    DOUBLE: "double",
    LONG: "long",
    NULL_TYPE: "null",
    UNINITIALISED_THIS: "uninitializedThis",
    UPPER_HALF: "the second half of a long or double",
    VOID: "void",
    ANY_REFERENCE: "reference type",
    ANY_ARRAY: "an array",
    BYTES_OR_BOOLEANS: "'[B' or '[Z'",
}


cdef Type class_type(str name) except -1:
    type = by_name.get(name)
    if type is None:
        if name.startswith("["):
            return value_type(name)
        type = by_name[name] = NAMED + len(names) * DETAIL
        names.append(name)
    return type


cdef Type value_type(str descriptor) except -1:
    type = by_descriptor.get(descriptor)
    if type is None:
        element = descriptor.lstrip("[")
        type = ELEMENTS.get(element) or class_type(element[1:-1])
        type = by_descriptor[descriptor] = type + (len(descriptor) - len(element)) * DIMENSION
    return type


cdef const Type* method_types(str descriptor) except NULL:
    cdef bytearray memory = signatures.get(descriptor)
    cdef Type* types
    cdef int k
    if memory is None:
        parameters, result = split(descriptor)
        memory = bytearray((2 + len(parameters)) * sizeof(Type))
        types = <Type*><char*>memory
        types[0], types[1] = len(parameters), value_type(result)
        for k in range(len(parameters)):
            types[2 + k] = value_type(parameters[k])
        signatures[descriptor] = memory
    return <const Type*><char*>memory


cdef str name_of(Type named):
    return names[named // DETAIL]


cdef str mismatch(Type found, str place, Type wanted):
    return f"Type {describe(found)} (current frame, {place}) is not assignable to {describe(wanted)}"


cdef str describe(Type type):
    cdef Type element = type - dimensions(type) * DIMENSION
    if type in WORDS:
        return WORDS[type]
    if is_class(type):
        return f"'{name_of(type)}'"
    if not dimensions(type):
        return f"{'uninitialized' if sort_of(type) == UNINITIALISED else 'return address'} {type // DETAIL}"
    letters = {each: letter for letter, each in ELEMENTS.items()}
    return f"'{'[' * dimensions(type)}{letters.get(element) or f'L{name_of(element)};'}'"
