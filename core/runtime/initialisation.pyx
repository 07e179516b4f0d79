"""Initialises classes (JVMS 5.5).

A linked insn no longer checks that its class is initialised. Those linked by the initialising thread
itself are provisional: they are unlinked again before another thread runs, or if initialisation fails.
"""

from indybench.core.classfile.flags cimport ACC_ABSTRACT, ACC_INTERFACE, ACC_STATIC
from indybench.core.classfile.parser cimport STRING
from indybench.core.runtime.linking cimport link_class
from indybench.core.runtime.loading cimport boot_class
from indybench.core.runtime.model cimport ERRONEOUS, INITIALISED, INITIALISING, LOADED
from indybench.core.runtime.model cimport Field, JavaError, Method, Ref
from indybench.core.runtime.model cimport run_method
from indybench.core.runtime.objects cimport throwable
from indybench.core.runtime.resolution cimport resolve_string
from indybench.core.runtime.threads cimport block, running, wake

cdef dict provisional = {}  # by class, each insn's address and its handler before linking
cdef list waiting = []


cpdef initialise(JavaClass cls):
    if cls.state == LOADED:
        link_class(cls)
    while cls.state == INITIALISING and cls.initialiser is not running():
        waiting.append(running())
        block()
    if cls.state == INITIALISED or cls.state == INITIALISING:
        return
    if cls.state == ERRONEOUS:
        message = f"Could not initialize class {cls.java_name}"
        raise throwable("java/lang/NoClassDefFoundError", message, cls.initialiser)

    cls.state, cls.initialiser = INITIALISING, running()
    try:
        set_constants(cls)
        if not cls.shape.is_interface and cls.superclass is not None:
            initialise(cls.superclass)
            initialise_interfaces(cls)
        run_initialiser(cls)
        cls.state, cls.initialiser = INITIALISED, None
        is_abstract = cls.flags & (ACC_ABSTRACT | ACC_INTERFACE)
        cls.shape.is_instantiable = not (is_abstract or cls.shape.is_finalizable)
        provisional.pop(cls, None)
    except JavaError as error:
        cls.state, cls.initialiser = ERRONEOUS, None
        unlink_provisional()
        cls.initialiser = summarise(error.throwable)
        if error.throwable.cls.is_subtype_of(boot_class("java/lang/Error")):
            raise
        raise throwable("java/lang/ExceptionInInitializerError", None, error.throwable) from None
    finally:
        while waiting:
            wake(waiting.pop(0))


cdef int set_constants(JavaClass cls) except -1:
    cdef Field field
    pool = cls.file.pool
    for field in cls.fields:
        if field.flags & ACC_STATIC and field.member.find("ConstantValue"):
            index = field.member.indices("ConstantValue")[0]
            is_string = pool.tag(index) == STRING
            cls[field] = resolve_string(cls, index) if is_string else pool.number(index)
    return 0


cdef int initialise_interfaces(JavaClass cls) except -1:
    """Those with default methods, superinterfaces first."""
    cdef JavaClass interface
    cdef Method method
    for interface in cls.interfaces:
        initialise_interfaces(interface)
        for method in interface.methods if interface.state != INITIALISED else ():
            if not method.flags & (ACC_ABSTRACT | ACC_STATIC):
                initialise(interface)
                break
    return 0


cdef int run_initialiser(JavaClass cls) except -1:
    cdef Method initialiser = cls.declared_method("<clinit>", "()V")
    if initialiser is not None:
        run_method(initialiser, ())
    return 0


cdef Ref summarise(Ref failure):
    """What later uses of the class report as the cause."""
    message, thread = failure["detailMessage"], running().object["name"].text()
    detail = "" if message is None else f": {message.text()}"
    text = f'Exception {failure.cls.java_name}{detail} [in thread "{thread}"]'
    cdef Ref summary = throwable("java/lang/ExceptionInInitializerError", text).throwable
    summary["backtrace"], summary["depth"] = failure["backtrace"], failure["depth"]
    return summary


cdef int depend_on(JavaClass cls, Insn* insn, Handler unlinked) except -1:
    """Initialises a class for an insn that is about to be linked."""
    initialise(cls)
    if cls.state != INITIALISED:
        provisional.setdefault(cls, []).append((<size_t>insn, <size_t>unlinked))
    return 0


cdef int unlink_provisional() except -1:
    cdef size_t insn, handler
    while provisional:
        for insn, handler in provisional.popitem()[1]:
            (<Insn*>insn).handler = <void*>handler
    return 0
