"""Format checking (JVMS 4.8): what must hold of a class file before a class is made from it."""

from libc.stdint cimport uint8_t

from indybench.core.classfile.attribute_format cimport check_class_attributes, check_class_flags
from indybench.core.classfile.attribute_format cimport check_field_attributes, check_method_attributes
from indybench.core.classfile.flags cimport ACC_ABSTRACT, ACC_BRIDGE, ACC_ENUM, ACC_FINAL, ACC_INTERFACE
from indybench.core.classfile.flags cimport ACC_NATIVE, ACC_PRIVATE, ACC_PROTECTED, ACC_PUBLIC, ACC_STATIC
from indybench.core.classfile.flags cimport ACC_STRICT, ACC_SYNCHRONIZED, ACC_TRANSIENT, ACC_VOLATILE
from indybench.core.classfile.opcodes cimport u2
from indybench.core.classfile.parser cimport CLASS, DYNAMIC, FIELD_REF, INTERFACE_METHOD_REF, INVOKE_DYNAMIC
from indybench.core.classfile.parser cimport METHOD_HANDLE, METHOD_REF, METHOD_TYPE, MODULE, NAME_AND_TYPE
from indybench.core.classfile.parser cimport STRING, UTF8, ConstantPool, Member
from indybench.core.classfile.spelling cimport Spelling

from indybench.core.errors import ClassFormatError

cdef enum:
    VISIBILITY = ACC_PUBLIC | ACC_PRIVATE | ACC_PROTECTED
    MAX_ARGUMENT_SLOTS = 255

cdef enum:  # the kinds of method handle, after those for fields
    INVOKE_VIRTUAL = 5
    INVOKE_STATIC, INVOKE_SPECIAL, NEW_INVOKE_SPECIAL, INVOKE_INTERFACE


cpdef int check_format(ClassFile file, bint any_name=False) except -1:
    cdef Spelling spelling = Spelling.__new__(Spelling, file, any_name)
    cdef int bootstraps = check_pool(spelling)
    check_class_flags(file, file.flags)
    check_supertypes(file)
    check_fields(spelling)
    check_methods(spelling)
    return check_class_attributes(spelling, bootstraps)


cdef int check_pool(Spelling spelling) except -1:
    """Returns how many bootstrap methods its entries need."""
    cdef ConstantPool pool = spelling.pool
    cdef const uint8_t* data = pool.data
    cdef const uint8_t* entry
    cdef int index, tag, bootstraps = 0
    for index in range(1, pool.count):
        if pool.tag_or_zero(index) == UTF8:
            spelling.check_encoding(index)
    for index in range(1, pool.count):
        tag, entry = pool.tag_or_zero(index), data + pool.offsets[index] + 1
        if tag >= MODULE:
            raise ClassFormatError(f"Unknown constant tag {tag}")
        if tag >= METHOD_HANDLE and pool.major_version < (55 if tag == DYNAMIC else 51):
            raise ClassFormatError(f"Class file version does not support constant tag {tag}")
        if tag == CLASS:
            spelling.check_class_name(u2(entry))
        elif tag == STRING:
            pool.entry(u2(entry), UTF8, UTF8)
        elif tag == METHOD_TYPE:
            spelling.check_method_descriptor(0, u2(entry))
        elif tag == NAME_AND_TYPE:
            check_name_and_type(spelling, u2(entry), u2(entry + 2))
        elif tag == METHOD_HANDLE:
            check_method_handle(pool, index, entry[0], u2(entry + 1))
        elif tag in (DYNAMIC, INVOKE_DYNAMIC):
            bootstraps = max(bootstraps, u2(entry) + 1)
            check_reference(spelling, tag, u2(entry + 2))
        elif FIELD_REF <= tag <= INTERFACE_METHOD_REF:
            pool.entry(u2(entry), CLASS, CLASS)
            check_reference(spelling, tag, u2(entry + 2))
    return bootstraps


cdef int check_name_and_type(Spelling spelling, int name, int descriptor) except -1:
    if not spelling.initial(name):
        raise ClassFormatError(f"Illegal zero length constant pool entry at {name}", " in class {}")
    if spelling.initial(descriptor) == b"(":
        return spelling.check_method(name, descriptor)
    return spelling.check_field(name, descriptor)


cdef int check_reference(Spelling spelling, int tag, int name_and_type) except -1:
    """The descriptor is checked with its NameAndType. Here it only has to be of the right sort."""
    cdef const uint8_t* entry = spelling.pool.entry(name_and_type, NAME_AND_TYPE, NAME_AND_TYPE)
    cdef int name = u2(entry), descriptor = u2(entry + 2)
    if tag in (FIELD_REF, DYNAMIC):
        if spelling.initial(descriptor) == b"(":
            spelling.check_field(name, descriptor)
    elif spelling.initial(descriptor) != b"(":
        spelling.check_method(name, descriptor)
    elif tag == METHOD_REF and spelling.initial(name) == b"<" and spelling.pool.utf8(name) != "<init>":
        raise ClassFormatError(f"Bad method name at constant pool index {name}")
    return 0


cdef int check_method_handle(ConstantPool pool, int index, int kind, int member) except -1:
    if not 0 < kind <= INVOKE_INTERFACE:
        raise ClassFormatError(f"Bad method handle kind at constant pool index {index}")
    if kind < INVOKE_VIRTUAL:
        pool.entry(member, FIELD_REF, FIELD_REF)
    elif kind == INVOKE_INTERFACE:
        pool.entry(member, INTERFACE_METHOD_REF, INTERFACE_METHOD_REF)
    else:
        either = kind in (INVOKE_STATIC, INVOKE_SPECIAL) and pool.major_version >= 52
        pool.entry(member, METHOD_REF, INTERFACE_METHOD_REF if either else METHOD_REF)
        if (pool.member(member)[1] == "<init>") != (kind == NEW_INVOKE_SPECIAL):
            sort = "constructor" if kind == NEW_INVOKE_SPECIAL else "method"
            raise ClassFormatError(f"Bad {sort} name at constant pool index {member}")
    return 0


cdef int check_supertypes(ClassFile file) except -1:
    cdef str name
    if file.name.startswith("["):
        raise ClassFormatError("Bad class name")
    if file.super_name is None:
        if file.name != "java/lang/Object":
            raise ClassFormatError("Invalid superclass index 0")
    elif file.super_name.startswith("["):
        raise ClassFormatError("Bad superclass name")
    elif file.flags & ACC_INTERFACE and file.super_name != "java/lang/Object":
        raise ClassFormatError("Interfaces must have java.lang.Object as superclass")
    cdef set seen = set()
    for name in file.interface_names:
        if name.startswith("["):
            raise ClassFormatError("Bad interface name")
        if name in seen:
            raise ClassFormatError(f'Duplicate interface name "{name}"')
        seen.add(name)
    return 0


cdef int check_unique(list members, str sort) except -1:
    cdef Member member
    cdef set seen = set()
    for member in members:
        key = member.name, member.descriptor
        if key in seen:
            signature = member.descriptor.replace("/", ".")
            raise ClassFormatError(f'Duplicate {sort} name "{member.name}" with signature "{signature}"')
        seen.add(key)
    return 0


cdef inline bint several(int flags) noexcept:
    return flags & (flags - 1) != 0


cdef int check_fields(Spelling spelling) except -1:
    cdef ClassFile file = spelling.file
    cdef const uint8_t* data = file.data
    cdef Member field
    for field in file.fields:
        if not are_field_flags(file, field.flags):
            raise ClassFormatError(f"Illegal field modifiers in class {file.name}: 0x{field.flags:X}", "")
        spelling.check_field(u2(data + field.table - 4), u2(data + field.table - 2))
        check_field_attributes(spelling, field)
    return check_unique(file.fields, "field")


cdef bint are_field_flags(ClassFile file, int flags) noexcept:
    cdef int fixed = VISIBILITY | ACC_STATIC | ACC_FINAL | ACC_VOLATILE | ACC_TRANSIENT
    if file.flags & ACC_INTERFACE:
        fixed |= ACC_ENUM if file.major_version >= 49 else 0
        return flags & fixed == ACC_PUBLIC | ACC_STATIC | ACC_FINAL
    return not (several(flags & VISIBILITY) or several(flags & (ACC_FINAL | ACC_VOLATILE)))


cdef int check_methods(Spelling spelling) except -1:
    cdef ClassFile file = spelling.file
    cdef const uint8_t* data = file.data
    cdef Member method
    cdef int slots
    for method in file.methods:
        slots = spelling.check_method(u2(data + method.table - 4), u2(data + method.table - 2))
        if method.name == "<clinit>":
            if not method.flags & ACC_STATIC:
                raise ClassFormatError("Method <clinit> is not static")
        elif not are_method_flags(file, method.flags, method.name == "<init>"):
            problem = f"Method {method.name} in class {file.name} has illegal modifiers: 0x{method.flags:X}"
            raise ClassFormatError(problem, "")
        elif method.name == "<init>" and file.flags & ACC_INTERFACE:
            raise ClassFormatError("Interface cannot have a method named <init>")
        slots += not method.flags & ACC_STATIC
        if slots > MAX_ARGUMENT_SLOTS:
            raise ClassFormatError("Too many arguments in method signature")
        check_method_attributes(spelling, method, slots)
    return check_unique(file.methods, "method")


cdef bint are_method_flags(ClassFile file, int flags, bint is_constructor) noexcept:
    cdef int version = file.major_version, barred = 0
    if flags & ACC_ABSTRACT:
        barred = ACC_STATIC | ACC_FINAL | ACC_NATIVE
        if version >= 49 or not file.flags & ACC_INTERFACE:
            barred |= ACC_PRIVATE
        if version >= 49:
            barred |= ACC_SYNCHRONIZED | (ACC_STRICT if version < 61 else 0)
    if not file.flags & ACC_INTERFACE:
        if is_constructor:
            barred |= ACC_STATIC | ACC_FINAL | ACC_SYNCHRONIZED | ACC_NATIVE | ACC_ABSTRACT
            barred |= ACC_BRIDGE if version >= 49 else 0
        return not (flags & barred or several(flags & VISIBILITY))
    if version >= 52:
        barred |= ACC_FINAL | ACC_SYNCHRONIZED | ACC_NATIVE
        return not flags & barred and flags & VISIBILITY in (ACC_PUBLIC, ACC_PRIVATE)
    barred |= ACC_PROTECTED if version >= 49 else 0
    return not flags & barred and flags & (ACC_PUBLIC | ACC_ABSTRACT) == ACC_PUBLIC | ACC_ABSTRACT
