"""Makes objects for the VM and its natives."""

from libc.string cimport memcpy

from indybench.core.classfile.flags cimport ACC_ABSTRACT, ACC_INTERFACE
from indybench.core.memory.heap cimport vm
from indybench.core.memory.layout cimport ARRAY_BASE, MAX_ARRAY_LENGTH, Word, address, array_size, header
from indybench.core.runtime.allocation cimport allocate, out_of_memory
from indybench.core.runtime.initialisation cimport initialise
from indybench.core.runtime.loading cimport array_of, boot, boot_class, class_for
from indybench.core.runtime.model cimport run_method, wrap

from indybench.core.classfile.descriptors import BOXES, PRIMITIVE_NAMES

cdef dict BOXED = {name: descriptor for descriptor, name in BOXES.items()}
cdef dict PRIMITIVES = {name: descriptor for descriptor, name in PRIMITIVE_NAMES.items()}
cdef dict interned = {}


cpdef Ref new_object(JavaClass cls):
    if cls.flags & (ACC_ABSTRACT | ACC_INTERFACE):
        raise throwable("java/lang/InstantiationException", cls.java_name)
    initialise(cls)
    cdef Ref instance = wrap(allocate(cls.word, cls.shape.size))
    if cls.shape.is_finalizable:
        call_static("java/lang/ref/Finalizer", "register", "(Ljava/lang/Object;)V", instance)
    return instance


def construct(str class_name, str descriptor="()V", *arguments):
    cdef JavaClass cls = boot_class(class_name)
    cdef Ref instance = new_object(cls)
    run_method(cls.method("<init>", descriptor), (instance, *arguments))
    return instance


def call_static(str class_name, str name, str descriptor, *arguments):
    return boot_class(class_name).method(name, descriptor)(*arguments)


def static_value(str class_name, str name, default=None):
    cdef JavaClass cls = boot_class(class_name)
    initialise(cls)
    field = cls.find_field(name)
    return default if field is None else cls[field]


cdef JavaError bad_length(int length):
    if length < 0:
        return throwable("java/lang/NegativeArraySizeException", str(length))
    return out_of_memory("Requested array size exceeds VM limit")


cpdef Ref new_array(JavaClass component, int length):
    if not 0 <= length <= MAX_ARRAY_LENGTH:
        raise bad_length(length)
    cdef JavaClass cls = array_of(component)
    cdef Word array = allocate(cls.word, array_size(cls.shape.element_shift, length))
    header(vm, array).length = length
    return wrap(array)


cpdef Ref new_multi_array(JavaClass cls, lengths):
    cdef Ref array = new_array(cls.component, lengths[0])
    for length in lengths if lengths[0] == 0 else ():  # no inner array will check these
        if length < 0:
            raise bad_length(length)
    for index in range(lengths[0] if len(lengths) > 1 else 0):
        array[index] = new_multi_array(cls.component, lengths[1:])
    return array


def array_from(str component_name, elements):
    primitive = PRIMITIVES.get(component_name)
    component = class_for(boot, primitive) if primitive else boot_class(component_name)
    cdef Ref array = new_array(component, len(elements))
    for index, element in enumerate(elements):
        array[index] = element
    return array


cdef Ref new_bytes(bytes data):
    cdef Ref array = new_array(class_for(boot, "B"), len(data))
    memcpy(address(vm, array.cell[0]) + ARRAY_BASE, <const char*>data, len(data))
    return array


cpdef Ref new_string(str text):
    cdef JavaClass cls = boot_class("java/lang/String")
    cdef Ref string = wrap(allocate(cls.word, cls.shape.size))
    if text.isascii() or max(text) <= "\xff":
        string["value"] = text.encode("latin-1")
    else:
        string["value"], string["coder"] = text.encode("utf-16-le", "surrogatepass"), 1
    return string


cpdef Ref intern(string):
    """Interned strings are never collected."""
    text = string if type(string) is str else string.text()
    if text not in interned:
        interned[text] = new_string(text) if type(string) is str else string
    return interned[text]


def box(str descriptor, value):
    if descriptor not in BOXES:
        return value
    cdef Ref boxed = new_object(boot_class(BOXES[descriptor]))
    boxed["value"] = value
    return boxed


def unbox(Ref value not None):
    descriptor = BOXED.get(value.cls.name)
    return None if descriptor is None else (descriptor, value["value"])


cpdef JavaError throwable(str class_name, str message=None, Ref cause=None):
    cdef Ref instance
    if message is None:
        instance = construct(class_name)
    else:
        instance = construct(class_name, "(Ljava/lang/String;)V", message)
    if cause is not None:
        instance["cause"] = cause
    return JavaError(instance)


def non_null(value):
    if value is None:
        raise throwable("java/lang/NullPointerException")
    return value
