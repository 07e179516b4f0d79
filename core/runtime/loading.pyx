"""Loads and defines classes (JVMS 5.3).

What the verifier loads depends on all the methods of a class, and a benchmark's counts must not. So that
loading counts nothing, and each such class stays unclaimed, to be counted when the program first asks for it.
"""

from indybench.core.classfile.flags cimport ACC_FINAL, ACC_MODULE, ACC_PRIVATE, ACC_PROTECTED, ACC_PUBLIC
from indybench.core.classfile.flags cimport ACC_STATIC
from indybench.core.classfile.format cimport check_format
from indybench.core.classfile.parser cimport ClassFile, Member
from indybench.core.memory.heap cimport vm
from indybench.core.runtime.classes cimport make_array_class, make_class, make_mirror, make_primitive_class
from indybench.core.runtime.classes cimport mirror_size
from indybench.core.runtime.counters cimport begin_uncounted, charge, count_boot_class, end_uncounted
from indybench.core.runtime.model cimport JavaError, Method, class_at
from indybench.core.runtime.objects cimport throwable
from indybench.core.runtime.resolution cimport is_magic_accessor
from indybench.core.runtime.threads cimport running

from indybench.core.classfile.descriptors import PRIMITIVE_NAMES
from indybench.core.classfile.versions import version_problem
from indybench.core.errors import ClassFormatError, UnsupportedJdkError
from indybench.core.runtime import constraints, counters, host, messages

boot = boot_loader = Loader(None)
primitives = {}

cdef str BUILT_IN_LOADERS = "jdk/internal/loader/ClassLoaders$"
cdef str PLATFORM_LOADER = "jdk/internal/loader/ClassLoaders$PlatformClassLoader"
cdef object image
cdef list loaders = [boot]
cdef JavaClass class_class
cdef list without_module = []  # the classes loaded before java.base is defined; None after
cdef set deriving = set()  # thread, loader and name of each class whose supertypes are being loaded
cdef dict finals_by_class = {}
cdef list verifying = []  # the threads that are loading for the verifier


def start(jdk_classes):
    global image, class_class
    cdef JavaClass cls
    image = jdk_classes
    if find_class(boot, "java/lang/Class") is None:
        raise UnsupportedJdkError(f"{image.path} does not hold java.base")
    class_class = boot_class("java/lang/Class")
    vm.offsets.mirror_shape = class_class.field("shape").offset
    for descriptor, name in PRIMITIVE_NAMES.items():
        primitives[descriptor] = make_primitive_class(boot, descriptor, name)
        without_module.append(primitives[descriptor])
    for cls in without_module:
        make_mirror(cls, class_class)


def jdk_image():
    return image


cpdef Loader loader_of(Ref object):
    if object is None:
        return boot
    if not object["loaderIndex"]:
        object["loaderIndex"] = len(loaders)
        loaders.append(Loader(object))
    return loaders[object["loaderIndex"]]


cpdef JavaClass boot_class(str name):
    cdef JavaClass cls = boot.classes.get(name)
    return load_class(boot, name) if cls is None or cls.unclaimed else cls


cpdef JavaClass find_loaded(Loader loader, str name):
    cdef JavaClass cls = loader.classes.get(name)
    if cls is not None and cls.unclaimed and running() not in verifying:
        claim(cls, loader)
    return cls


cdef int claim(JavaClass cls, Loader initiator) except -1:
    """Counts what loading the class at this point would have counted."""
    if cls is None or not cls.unclaimed:
        return 0
    cls.unclaimed = False
    for parent in (cls.superclass, *cls.interfaces):
        claim(parent, initiator)
    if cls.loader is not boot:
        counters.count_class_from_class_path()
    elif initiator is boot:
        count_boot_class()
        charge(mirror_size(cls, class_class))
    return 0


cdef JavaClass load_for_verifier(Loader loader, str name):
    cdef JavaClass cls = loader.classes.get(name)
    if cls is not None:
        return cls
    verifying.append(running())
    begin_uncounted()
    try:
        return load_class(loader, name)
    finally:
        end_uncounted()
        verifying.remove(running())


cpdef JavaClass find_class(Loader loader, str name):
    cdef JavaClass cls = find_loaded(loader, name)
    if cls is not None:
        return cls
    if name.startswith("["):
        cls = find_class(loader, name[2:-1]) if name.startswith("[L") and name.endswith(";") else None
        if name.startswith("[["):
            cls = find_class(loader, name[1:])
        elif name.startswith("[L["):
            return None
        elif name[1:] in primitives and name != "[V":
            cls = primitives[name[1:]]
        return None if cls is None or name.count("[") > 255 else array_of(cls)
    return load_from_image(name) if loader is boot else ask_loader(loader, name)


cdef JavaClass load_from_image(str name):
    package = name.rpartition("/")[0]
    if without_module is None and package not in boot.modules:
        return None
    module = image.module_of(package) if without_module is None else "java.base"
    data = image.read(f"/{module}/{name}.class")
    if data is None:
        return None
    try:
        file = ClassFile(data)
    except ClassFormatError:
        raise image.damaged() from None
    count_boot_class()
    return define_class(boot, file)


cdef JavaClass ask_loader(Loader loader, str name):
    # What the JDK's own loaders do depends on paths and packaging, which must change no count.
    cdef bint built_in = is_built_in(loader)
    cdef JavaClass cls
    if built_in:
        begin_uncounted()
    try:
        cls = loader.object.call("loadClass", "(Ljava/lang/String;)Ljava/lang/Class;", name.replace("/", "."))
    finally:
        if built_in:
            end_uncounted()
    return None if cls is None or cls.name != name else record(loader, cls)


cdef bint is_built_in(Loader loader) except -1:
    return loader.object.cls.name.startswith(BUILT_IN_LOADERS)


cdef JavaClass record(Loader loader, JavaClass cls):
    """Makes the loader an initiating loader of the class, unless it has one of that name."""
    if cls.name not in loader.classes and (rival := constraints.rival(loader, cls)) is not None:
        raise throwable("java/lang/LinkageError", messages.unwanted_class(loader, rival))
    return loader.classes.setdefault(cls.name, cls)


cpdef JavaClass load_class(Loader loader, str name):
    cdef JavaClass cls = None
    cdef Ref cause = None
    try:
        cls = find_class(loader, name)
    except JavaError as error:
        cause = error.throwable
        if not cause.cls.is_subtype_of(boot_class("java/lang/ClassNotFoundException")):
            raise
    if cls is None:
        raise throwable("java/lang/NoClassDefFoundError", name, cause)
    return cls


cpdef JavaClass class_for(Loader loader, str descriptor):
    if len(descriptor) == 1:
        return primitives[descriptor]
    return load_class(loader, descriptor[1:-1] if descriptor[0] == "L" else descriptor)


cpdef JavaClass array_of(JavaClass component):
    if component.shape.array:
        return class_at(component.shape.array)
    interfaces = [boot_class("java/lang/Cloneable"), boot_class("java/io/Serializable")]
    cdef JavaClass cls = make_array_class(component, boot_class("java/lang/Object"), interfaces)
    publish(cls)
    cls["componentType"] = component
    return cls


def parse_class(Loader loader, bytes data, str name, bint hidden=False):
    cdef ClassFile file
    label, newest = name or "<Unknown>", class_class.file.major_version
    if problem := version_problem(data, label, newest, host.options.preview or loader is boot):
        raise throwable("java/lang/UnsupportedClassVersionError", problem)
    try:
        file = ClassFile(data)
        if loader is not boot and not file.flags & ACC_MODULE:
            check_format(file, is_built_in(loader))
    except ClassFormatError as error:
        raise throwable("java/lang/ClassFormatError", error.naming(label)) from None
    if file.flags & ACC_MODULE:
        problem = f"{label} is not a class because access_flag ACC_MODULE is set"
    elif not hidden and name is not None and name != file.name:
        problem = f"{name} (wrong name: {file.name})"
    if problem is not None:
        raise throwable("java/lang/NoClassDefFoundError", problem)
    return file


def define_class(Loader loader, ClassFile file, Ref domain=None, str hidden_name=None, bint trusted=False):
    cdef bint is_jdk = loader is boot or loader.object.cls.name == PLATFORM_LOADER
    if not is_jdk and (hidden_name or file.name).startswith("java/"):
        package = (hidden_name or file.name).rpartition("/")[0].replace("/", ".")
        problem = f"{messages.loader_name(loader)} tried to load prohibited package name: {package}"
        raise throwable("java/lang/SecurityException", f"Class loader (instance of): {problem}")
    key = (running(), loader, hidden_name or file.name)
    if key in deriving:
        raise throwable("java/lang/ClassCircularityError", file.name)
    deriving.add(key)
    try:
        interfaces = [load_class(loader, name) for name in file.interface_names]
        superclass = None if file.super_name is None else load_class(loader, file.super_name)
    finally:
        deriving.discard(key)
    if hidden_name is None and file.name in loader.classes:
        raise throwable("java/lang/LinkageError", messages.duplicate_class(loader, loader.classes[file.name]))
    if loader is not boot:
        check_supertypes(loader, file, superclass, interfaces)
    cdef JavaClass cls = make_class(loader, file, superclass, interfaces, hidden_name, trusted or is_jdk)
    cls.unclaimed = hidden_name is None and running() in verifying
    publish(cls)
    if domain is not None:
        cls["protectionDomain"] = domain
    return record(loader, cls) if hidden_name is None else cls


cdef int check_supertypes(Loader loader, ClassFile file, JavaClass superclass, list interfaces) except -1:
    cdef JavaClass parent
    name = file.name.replace("/", ".")
    problem = None
    if superclass.shape.is_interface:
        problem = f"class {name} has interface {superclass.java_name} as super class"
    elif superclass.flags & ACC_FINAL:
        problem = f"class {name} cannot inherit from final class {superclass.java_name}"
    for parent in interfaces:
        if not parent.shape.is_interface:
            problem = f"class {name} can not implement {parent.java_name}, because it is not an interface"
    for parent in (superclass, *interfaces):
        if not parent.file.find("PermittedSubclasses"):
            continue
        permitted = parent.file.indices("PermittedSubclasses")[1:]
        if permitted and file.name not in [parent.file.pool.class_name(index) for index in permitted]:
            relation = "implement sealed interface" if parent.is_interface else "inherit from sealed class"
            problem = f"class {name} cannot {relation} {parent.java_name}"
    problem = problem or overridden_final(loader, file, superclass)
    if problem is not None:
        raise throwable("java/lang/IncompatibleClassChangeError", problem)
    for parent in (superclass, *interfaces):
        if not (parent.flags & ACC_PUBLIC or is_near(loader, file, parent) or is_magic_accessor(superclass)):
            raise throwable(
                "java/lang/IllegalAccessError", f"class {name} cannot access its supertype {parent.java_name}"
            )
    return 0


cdef dict final_methods(JavaClass cls):
    """Those of a class and its superclasses that a subclass might try to override, by name."""
    cdef Method method
    cdef dict found = finals_by_class.get(cls)
    if found is None:
        found = finals_by_class[cls] = {} if cls.superclass is None else dict(final_methods(cls.superclass))
        for method in cls.methods:
            if method.flags & (ACC_FINAL | ACC_PRIVATE | ACC_STATIC) == ACC_FINAL:
                found[method.name] = (method, *found.get(method.name, ()))
    return found


cdef str overridden_final(Loader loader, ClassFile file, JavaClass superclass):
    cdef dict finals = final_methods(superclass)
    cdef Member member
    cdef Method final
    for member in file.methods:
        for final in <tuple>finals.get(member.name, ()):
            if final.descriptor != member.descriptor or member.flags & (ACC_PRIVATE | ACC_STATIC):
                continue
            if final.flags & (ACC_PUBLIC | ACC_PROTECTED) or is_near(loader, file, final.owner):
                name = f"{final.owner.java_name}.{member.name}{member.descriptor}"
                return f"class {file.name.replace('/', '.')} overrides final method {name}"
    return None


cdef bint is_near(Loader loader, ClassFile file, JavaClass other) except -1:
    """Whether the class will be in the other's run-time package."""
    return other.loader is loader and other.package == file.name.rpartition("/")[0]


cdef int publish(JavaClass cls) except -1:
    """Gives a class its mirror, and the mirror its loader and module."""
    if class_class is not None:
        make_mirror(cls, class_class)
    if without_module is not None:
        without_module.append(cls)
    elif cls.component is not None:
        cls["module"] = cls.component["module"]
    elif cls.package in cls.loader.modules:
        cls["module"] = cls.loader.modules[cls.package]
    else:
        cls["module"] = boot.unnamed_module if cls.loader is boot else cls.loader.object["unnamedModule"]
    if cls.loader is not boot:
        cls["classLoader"] = cls.loader.object
    return 0


def define_module(Loader loader, Ref module, list packages):
    global without_module
    loader.modules.update(dict.fromkeys(packages, module))
    if without_module is not None and "java/lang" in packages:
        for cls in without_module:
            cls["module"] = module
        without_module = None
