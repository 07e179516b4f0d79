"""Resolves symbolic references to classes, fields and methods (JVMS 5.4.3).

Each class's `resolved` list keeps the outcomes, by constant pool index.
"""

from indybench.core.classfile.flags cimport ACC_PRIVATE, ACC_PROTECTED, ACC_PUBLIC
from indybench.core.classfile.parser cimport CLASS, INTERFACE_METHOD_REF, ConstantPool
from indybench.core.runtime.linking cimport link_class
from indybench.core.runtime.loading cimport boot_class, load_class
from indybench.core.runtime.objects cimport intern, throwable

from indybench.core.runtime import constraints, messages, modules


cpdef JavaClass resolve_class(JavaClass referrer, int index):
    referrer.file.pool.entry(index, CLASS, CLASS)
    cdef JavaClass cls
    known = referrer.resolved[index]
    if type(known) is JavaClass:
        return known
    if known is not None:
        raise again(known)
    try:
        cls = load_class(referrer.loader, referrer.file.pool.class_name(index))
        check_class_access(referrer, cls)
    except JavaError as error:
        if is_linkage_error(error):
            referrer.resolved[index] = JavaError(error.throwable)
        raise
    referrer.resolved[index] = cls
    return cls


cdef int check_class_access(JavaClass referrer, JavaClass cls) except -1:
    while cls.component is not None:
        cls = cls.component
    if referrer.shares_package(cls) or is_magic_accessor(referrer):
        return 0
    if not cls.flags & ACC_PUBLIC:
        raise throwable("java/lang/IllegalAccessError", messages.inaccessible_class(referrer, cls))
    if not referrer.trusted and not modules.is_exported(cls, referrer):
        raise throwable("java/lang/IllegalAccessError", messages.not_exported(referrer, cls))
    return 0


cpdef bint is_linkage_error(JavaError error) except -1:
    return error.throwable.cls.is_subtype_of(boot_class("java/lang/LinkageError"))


cpdef JavaError again(JavaError failure):
    """Resolution that failed once fails the same way ever after."""
    message, cause = failure.throwable["detailMessage"], failure.throwable["cause"]
    return throwable(
        failure.throwable.cls.name,
        None if message is None else message.text(),
        None if cause == failure.throwable else cause,
    )


cpdef Ref resolve_string(JavaClass referrer, int index):
    return intern(referrer.file.pool.string(index))


cpdef Field resolve_field(JavaClass referrer, int index):
    cdef ConstantPool pool = referrer.file.pool
    class_index, type_index = pool.operands(index)
    if referrer.resolved[index] is not None:
        return referrer.resolved[index]
    name, descriptor = pool.name_and_type(type_index)
    cdef JavaClass cls = resolve_class(referrer, class_index)
    cdef Field field = cls.find_field(name, descriptor)
    if field is None:
        raise throwable("java/lang/NoSuchFieldError", messages.no_such_field(cls, name, descriptor))
    if not can_access(referrer, field.owner, field.flags):
        raise throwable("java/lang/IllegalAccessError", messages.inaccessible_field(referrer, field))
    if field.owner.loader is not referrer.loader:
        constrain(referrer, field.owner, descriptor, field)
    referrer.resolved[index] = field
    return field


cpdef Method resolve_method(JavaClass referrer, int index):
    cdef ConstantPool pool = referrer.file.pool
    class_index, type_index = pool.operands(index)
    if referrer.resolved[index] is not None:
        return referrer.resolved[index]
    name, descriptor = pool.name_and_type(type_index)
    cdef JavaClass cls = resolve_class(referrer, class_index)
    if cls.shape.is_interface != (pool.tag(index) == INTERFACE_METHOD_REF):
        raise throwable("java/lang/IncompatibleClassChangeError", messages.wrong_kind_of_class(cls))
    cdef Method method = cls.find_method(name, descriptor)
    if method is None or name == "<init>" and method.owner is not cls:
        described = messages.signature(f"{cls.java_name}.{name}", descriptor)
        raise throwable("java/lang/NoSuchMethodError", f"'{described}'")
    if not (can_access(referrer, method.owner, method.flags) or cls.component is not None):
        raise throwable("java/lang/IllegalAccessError", messages.inaccessible_method(referrer, method))
    if method.is_polymorphic:
        method = method.at_descriptor(descriptor)
    elif method.owner.loader is not referrer.loader:
        constrain(referrer, method.owner, descriptor, method)
    if method.owner.shape.is_interface and method.flags & ACC_PRIVATE:
        link_class(method.owner)  # no receiver need implement it
    referrer.resolved[index] = method
    return method


def constrain(JavaClass referrer, JavaClass owner, str descriptor, member):
    if name := constraints.impose(descriptor, referrer.loader, owner.loader):
        what = f'field "{member.name}"'
        if type(member) is Method:
            what = f"method '{messages.method_name(member)}'"
        problem = messages.violation(f"resolving {what}", referrer, owner, name)
        raise throwable("java/lang/LinkageError", problem)


def resolved_method(JavaClass referrer, int index):
    return referrer.resolved[index]


cpdef bint can_access(JavaClass referrer, JavaClass owner, int flags) except -1:
    if flags & ACC_PUBLIC or referrer is owner or is_magic_accessor(referrer):
        return True
    if flags & ACC_PRIVATE:
        return nest_host(referrer) is nest_host(owner)
    return referrer.shares_package(owner) or flags & ACC_PROTECTED != 0 and referrer.is_subtype_of(owner)


cdef bint is_magic_accessor(JavaClass cls) noexcept:
    """The accessors that core reflection generates are exempt from access checks."""
    return extends(cls, "jdk/internal/reflect/MagicAccessorImpl")


cdef bint extends(JavaClass cls, str name) noexcept:
    """Asks about one of the boot loader's classes without loading it."""
    while cls is not None and (cls.name != name or cls.loader.object is not None):
        cls = cls.superclass
    return cls is not None


cpdef JavaClass nest_host(JavaClass cls):
    if cls.host is None:
        cls.host = claimed_host(cls) or cls
    return cls.host


cdef JavaClass claimed_host(JavaClass cls):
    """The host that the class file names, if that class agrees."""
    cdef JavaClass host
    if cls.file is None or cls.hidden or not cls.file.indices("NestHost"):
        return None
    try:
        host = resolve_class(cls, cls.file.indices("NestHost")[0])
    except JavaError as error:
        if is_linkage_error(error):
            return None
        raise
    if host.file is None or not host.shares_package(cls):
        return None
    members = [host.file.pool.class_name(index) for index in host.file.indices("NestMembers")[1:]]
    return host if cls.name in members else None
