"""Checks the attributes that the VM or reflection reads (JVMS 4.7).

Annotations are left to whoever asks for them, and the StackMapTable to the verifier.
"""

from libc.stdint cimport uint8_t, uint64_t

from indybench.core.classfile.flags cimport ACC_ABSTRACT, ACC_ANNOTATION, ACC_ENUM, ACC_FINAL, ACC_INTERFACE
from indybench.core.classfile.flags cimport ACC_MODULE, ACC_NATIVE, ACC_STATIC, ACC_SUPER
from indybench.core.classfile.opcodes cimport s4, u2
from indybench.core.classfile.parser cimport CLASS, DOUBLE, DYNAMIC, FLOAT, INTEGER, LONG, METHOD_HANDLE
from indybench.core.classfile.parser cimport NAME_AND_TYPE, STRING, UTF8, Attributed, Bytecode, ConstantPool
from indybench.core.classfile.parser cimport Cursor, class_flags, is_recognised, open_body, take, take_u2

from indybench.core.errors import ClassFormatError

cdef enum Form:  # of an attribute's body
    UNKNOWN, ANYTHING, NOTHING, A_STRING, A_CLASS, CLASSES, PARAMETERS, ENCLOSING_METHOD, INNER_CLASSES,
    BOOTSTRAPS, COMPONENTS, CONSTANT, LINES, VARIABLES, VARIABLE_TYPES

# The attributes that mean something in each place.
cdef dict OF_COMPONENT = {"Signature": A_STRING} | {
    f"Runtime{each}Annotations": ANYTHING for each in ("Visible", "Invisible", "VisibleType", "InvisibleType")
}
cdef dict OF_FIELD = OF_COMPONENT | {"Synthetic": NOTHING, "Deprecated": NOTHING}
cdef dict OF_STATIC_FIELD = OF_FIELD | {"ConstantValue": CONSTANT}
cdef dict OF_METHOD = OF_FIELD | {
    "Code": ANYTHING,
    "Exceptions": CLASSES,
    "MethodParameters": PARAMETERS,
    "AnnotationDefault": ANYTHING,
    "RuntimeVisibleParameterAnnotations": ANYTHING,
    "RuntimeInvisibleParameterAnnotations": ANYTHING,
}
cdef dict OF_CODE = {
    "LineNumberTable": LINES,
    "LocalVariableTable": VARIABLES,
    "LocalVariableTypeTable": VARIABLE_TYPES,
    "StackMapTable": ANYTHING,
}
cdef dict OF_CLASS = OF_FIELD | {
    "SourceFile": A_STRING,
    "SourceDebugExtension": ANYTHING,
    "InnerClasses": INNER_CLASSES,
    "EnclosingMethod": ENCLOSING_METHOD,
    "BootstrapMethods": BOOTSTRAPS,
    "NestHost": A_CLASS,
    "NestMembers": CLASSES,
    "PermittedSubclasses": CLASSES,
    "Record": COMPONENTS,
}
cdef set REPEATABLE = {"Synthetic", "Deprecated", *OF_CODE} - {"StackMapTable"}
cdef dict CONSTANT_TAGS = dict.fromkeys("ZBCSI", INTEGER) | {
    "J": LONG,
    "F": FLOAT,
    "D": DOUBLE,
    "Ljava/lang/String;": STRING,
}


cdef int check_class_flags(ClassFile file, int flags) except -1:
    cdef int barred = ACC_MODULE | (ACC_FINAL if flags & ACC_ABSTRACT else 0)
    if file.major_version >= 49:
        barred |= ACC_SUPER | ACC_ENUM if flags & ACC_INTERFACE else ACC_ANNOTATION
    if flags & barred or flags & (ACC_INTERFACE | ACC_ABSTRACT) == ACC_INTERFACE:
        raise ClassFormatError(f"Illegal class modifiers in class {file.name}: 0x{flags:X}", "")
    return 0


cdef int check_class_attributes(Spelling spelling, int bootstraps_needed) except -1:
    cdef ClassFile file = spelling.file
    cdef list found = check_attributes(spelling, file, OF_CLASS)
    if "NestHost" in found and "NestMembers" in found:
        raise ClassFormatError("Conflicting NestHost and NestMembers attributes")
    if file.flags & ACC_FINAL and "PermittedSubclasses" in found:
        raise ClassFormatError("PermittedSubclasses attribute in final class")
    cdef int bootstraps = file.find("BootstrapMethods")
    if bootstraps_needed and not bootstraps:
        raise ClassFormatError("Missing BootstrapMethods attribute")
    if bootstraps_needed and u2(<const uint8_t*>file.data + bootstraps) < bootstraps_needed:
        raise ClassFormatError("Short length on BootstrapMethods")
    return 0


cdef int check_field_attributes(Spelling spelling, Member field) except -1:
    check_attributes(spelling, field, OF_STATIC_FIELD if field.flags & ACC_STATIC else OF_FIELD)
    return 0


cdef int check_method_attributes(Spelling spelling, Member method, int argument_slots) except -1:
    cdef bint has_code = "Code" in check_attributes(spelling, method, OF_METHOD)
    cdef int start, end, handler, catch_type
    if method.flags & (ACC_ABSTRACT | ACC_NATIVE):
        if has_code:
            raise ClassFormatError("Code attribute in native or abstract methods")
        return 0
    if not has_code:
        raise ClassFormatError("Absent Code attribute in method that is not native or abstract")
    cdef Bytecode body = method.bytecode()
    if argument_slots > body.max_locals:
        raise ClassFormatError("Arguments can't fit into locals")
    for start, end, handler, catch_type in body.handlers:
        if not start < end <= len(body.code):
            raise ClassFormatError("Illegal exception table range")
        if handler >= len(body.code):
            raise ClassFormatError("Illegal exception table handler")
        if catch_type and body.pool.tag_or_zero(catch_type) != CLASS:
            raise ClassFormatError("Catch type in exception table has bad constant type")
    cdef list found = check_attributes(spelling, body, OF_CODE)
    if body.pool.major_version >= 49 and "LocalVariableTable" in found:
        check_variables_are_distinct(body)
    return 0


cdef list check_attributes(Spelling spelling, Attributed holder, dict forms):
    cdef Cursor cursor = Cursor(holder.pool.data, holder.table, len(holder.pool.data))
    return check_table(spelling, &cursor, holder, forms)


cdef list check_table(Spelling spelling, Cursor* table, Attributed holder, dict forms):
    """Returns the names of those that it knows."""
    cdef ConstantPool pool = spelling.pool
    cdef list found = []
    cdef const uint8_t* header
    cdef Cursor body
    cdef str name
    cdef Form form
    for _ in range(take_u2(table)):
        header = take(table, 6)
        name, body = pool.utf8(u2(header)), open_body(pool, table.at)
        take(table, s4(header + 2))
        form = <Form><int>forms.get(name, UNKNOWN)
        if form == UNKNOWN or not is_recognised(name, pool.major_version):
            continue
        if name not in found:
            found.append(name)
        elif name not in REPEATABLE:
            raise ClassFormatError(f"Multiple {name} attributes")
        if not holds_its_rows(body, form) or form != ANYTHING and check_body(spelling, &body, holder, form):
            raise ClassFormatError(f"{name} attribute has wrong length")
    return found


cdef bint holds_its_rows(Cursor body, Form form) except -1:
    """Or the error would speak of a truncated file."""
    cdef int size = 4 if form == LINES else 10 if form in (VARIABLES, VARIABLE_TYPES) else 0
    return not size or body.at + 2 <= body.end and body.at + 2 + size * u2(body.data + body.at) <= body.end


cdef int check_body(Spelling spelling, Cursor* body, Attributed holder, Form form) except -1:
    """Returns how many bytes are left over."""
    cdef ConstantPool pool = spelling.pool
    cdef int index
    if form == A_STRING:
        pool.entry(take_u2(body), UTF8, UTF8)
    elif form == A_CLASS or form == CLASSES:
        for _ in range(1 if form == A_CLASS else take_u2(body)):
            pool.entry(take_u2(body), CLASS, CLASS)
    elif form == PARAMETERS:
        take(body, 4 * take(body, 1)[0])
    elif form == ENCLOSING_METHOD:
        pool.entry(take_u2(body), CLASS, CLASS)
        if index := take_u2(body):
            pool.entry(index, NAME_AND_TYPE, NAME_AND_TYPE)
    elif form == CONSTANT:
        if pool.tag(take_u2(body)) != CONSTANT_TAGS.get((<Member>holder).descriptor):
            raise ClassFormatError("Inconsistent constant value type")
    elif form == INNER_CLASSES:
        check_inner_classes(spelling, body)
    elif form == BOOTSTRAPS:
        check_bootstraps(pool, body)
    elif form == COMPONENTS:
        for _ in range(take_u2(body)):
            index = take_u2(body)
            spelling.check_field(index, take_u2(body))
            check_table(spelling, body, None, OF_COMPONENT)
    elif form == LINES:
        for _ in range(take_u2(body)):
            if u2(take(body, 4)) >= len((<Bytecode>holder).code):
                raise ClassFormatError("Invalid pc in LineNumberTable")
    elif form == VARIABLES or form == VARIABLE_TYPES:
        for _ in range(take_u2(body)):
            check_variable(spelling, <Bytecode>holder, take(body, 10), form == VARIABLES)
    return body.end - body.at


cdef int check_inner_classes(Spelling spelling, Cursor* body) except -1:
    cdef ConstantPool pool = spelling.pool
    cdef set seen = set()
    cdef const uint8_t* row
    cdef int flags
    for _ in range(take_u2(body)):
        row = take(body, 8)
        pool.entry(u2(row), CLASS, CLASS)
        if u2(row + 2) and spelling.initial(u2(pool.entry(u2(row + 2), CLASS, CLASS))) == b"[":
            raise ClassFormatError("Outer class is an array class in InnerClasses attribute")
        if u2(row + 4):
            pool.entry(u2(row + 4), UTF8, UTF8)
        if u2(row) == u2(row + 2):
            raise ClassFormatError("Class is both outer and inner class")
        flags = class_flags(u2(row + 6), pool.major_version)
        check_class_flags(spelling.file, flags)
        if pool.major_version >= 49 and row[:8] in seen:
            raise ClassFormatError("Duplicate entry in InnerClasses attribute")
        seen.add(row[:8])
    return 0


cdef int check_bootstraps(ConstantPool pool, Cursor* body) except -1:
    cdef int index, tag
    for _ in range(take_u2(body)):
        pool.entry(take_u2(body), METHOD_HANDLE, METHOD_HANDLE)
        for _ in range(take_u2(body)):
            index = take_u2(body)
            tag = pool.tag_or_zero(index)
            if not (INTEGER <= tag <= STRING or METHOD_HANDLE <= tag <= DYNAMIC):
                raise ClassFormatError(f"argument_index {index} has bad constant type")
    return 0


cdef int check_variable(Spelling spelling, Bytecode body, const uint8_t* row, bint has_descriptor) except -1:
    cdef int slots = 1
    table = "LocalVariableTable" if has_descriptor else "LocalVariableTypeTable"
    if u2(row) >= len(body.code):
        raise ClassFormatError(f"Invalid start_pc {u2(row)} in {table}")
    if u2(row) + u2(row + 2) > len(body.code):
        raise ClassFormatError(f"Invalid length {u2(row + 2)} in {table}")
    body.pool.entry(u2(row + 4), UTF8, UTF8)
    body.pool.entry(u2(row + 6), UTF8, UTF8)
    if has_descriptor:
        slots = spelling.check_field(u2(row + 4), u2(row + 6))
    else:
        spelling.check_field_name(u2(row + 4))
    if u2(row + 8) + slots > body.max_locals:
        raise ClassFormatError(f"Invalid index {u2(row + 8)} in {table}")
    return 0


cdef int check_variables_are_distinct(Bytecode body) except -1:
    cdef set declared = variables(body, "LocalVariableTable")
    if body.find("LocalVariableTypeTable") and not variables(body, "LocalVariableTypeTable") <= declared:
        raise ClassFormatError("LVTT entry does not match any LVT entry")
    return 0


cdef set variables(Bytecode body, str table):
    """A variable is known by its range, name and slot."""
    cdef const uint8_t* data = body.pool.data
    cdef const uint8_t* row
    cdef set found = set()
    cdef int at = body.find(table), k
    while at:
        for k in range(u2(data + at)):
            row = data + at + 2 + 10 * k
            key = <uint64_t>s4(row) << 32 | <uint64_t>u2(row + 4) << 16 | u2(row + 8)
            if key in found:
                raise ClassFormatError(f"Duplicated {table} attribute entry '{body.pool.utf8(u2(row + 4))}'")
            found.add(key)
        at = body.find(table, at)
    return found
