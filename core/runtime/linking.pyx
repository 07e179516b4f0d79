"""Links classes (JVMS 5.4): none of a class's code runs before it and its supertypes have been verified.

Like HotSpot, we trust the boot loader's classes and the accessors that core reflection generates.
"""

from indybench.core.classfile.flags cimport ACC_PRIVATE, ACC_PROTECTED, ACC_PUBLIC, ACC_STATIC
from indybench.core.runtime.loading cimport boot
from indybench.core.runtime.model cimport Method
from indybench.core.runtime.objects cimport throwable
from indybench.core.runtime.resolution cimport is_magic_accessor
from indybench.core.verifier.verification cimport verify

from indybench.core.runtime import constraints, messages


cpdef link_class(JavaClass cls):
    """A class that fails is tried again the next time."""
    if cls.linked or cls.loader is boot or cls.file is None:
        return
    for parent in (cls.superclass, *cls.interfaces):
        link_class(parent)
    if not is_magic_accessor(cls):
        verify(cls)
    constrain_overriders(cls)
    cls.linked = True


cdef int constrain_overriders(JavaClass cls) except -1:
    """A method and the one that it overrides must mean the same classes by their descriptor (JVMS 5.4.2)."""
    cdef JavaClass parent = cls.superclass
    cdef Method method
    while parent is not None:
        for method in constrained_methods(parent) if parent.loader is not cls.loader else ():
            constrain(cls, cls.declared_method(method.name, method.descriptor), method)
        parent = parent.superclass
    for parent in cls.all_interfaces if not cls.shape.is_interface else ():
        for method in constrained_methods(parent) if has_foreign_supertype(cls, parent) else ():
            constrain(cls, cls.find_method(method.name, method.descriptor), method)
    return 0


cdef bint has_foreign_supertype(JavaClass cls, JavaClass interface) noexcept:
    """Whether the class might implement the interface with a method from another loader."""
    cdef JavaClass other
    for other in cls.all_interfaces:
        if other.loader is not interface.loader and other.loader is not boot:
            return True
    while cls is not None and (cls.loader is interface.loader or cls.name.startswith("java/")):
        cls = cls.superclass
    return cls is not None


cdef dict constrained = {}


cdef list constrained_methods(JavaClass cls):
    """Those that another loader's classes can override, and that name a class which loaders can differ on."""
    cdef Method method
    cdef list methods = constrained.get(cls)
    if methods is None:
        methods = constrained[cls] = [
            method
            for method in cls.methods
            if method.flags & (ACC_PUBLIC | ACC_PROTECTED)
            and not method.flags & ACC_STATIC
            and method.name != "<init>"
            and constraints.names_in(method.descriptor)
        ]
    return methods


cdef int constrain(JavaClass cls, Method method, Method overridden) except -1:
    if method is None or method.flags & (ACC_PRIVATE | ACC_STATIC):
        return 0
    if name := constraints.impose(method.descriptor, method.owner.loader, overridden.owner.loader):
        action = f"selecting overriding method '{messages.method_name(method)}' for class {cls.java_name}"
        problem = messages.violation(action, method.owner, overridden.owner, name)
        raise throwable("java/lang/LinkageError", problem)
    return 0
