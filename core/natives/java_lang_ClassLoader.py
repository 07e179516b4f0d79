from indybench.core.memory import raw
from indybench.core.natives._registry import native
from indybench.core.runtime import counters, host
from indybench.core.runtime.initialisation import initialise
from indybench.core.runtime.linking import link_class
from indybench.core.runtime.loading import (
    boot_class,
    boot_loader,
    define_class,
    find_class,
    find_loaded,
    loader_of,
    parse_class,
)
from indybench.core.runtime.model import JavaClass, Ref
from indybench.core.runtime.objects import array_from, new_object, non_null, throwable
from indybench.core.runtime.resolution import nest_host

_NESTMATE, _HIDDEN, _HONOUR_ANNOTATIONS = 1, 2, 8

_LOADER, _NAME, _CLASS = "Ljava/lang/ClassLoader;", "Ljava/lang/String;", "Ljava/lang/Class;"
_DOMAIN = "Ljava/security/ProtectionDomain;"


def _internal(name: str | None) -> str | None:
    return name and name.replace(".", "/")


def _slice(data: Ref, start: int, length: int) -> bytes:
    try:
        return bytes(non_null(data).read(start, length))
    except IndexError:
        raise throwable("java/lang/ArrayIndexOutOfBoundsException") from None


def _define(
    loader: Ref | None, name: str | None, data: bytes, domain: Ref | None, source: str | None
) -> JavaClass:
    cls = define_class(loader_of(loader), parse_class(loader_of(loader), data, _internal(name)), domain)
    if cls.unclaimed:
        return cls
    if source is not None and ":" in source:  # a URL
        counters.count_class_from_class_path()
    else:
        counters.count_spun_class(cls)
    return cls


@native(f"defineClass1({_LOADER}{_NAME}[BII{_DOMAIN}{_NAME}){_CLASS}")
def define_from_array(
    loader: Ref | None,
    name: str | None,
    data: Ref,
    start: int,
    length: int,
    domain: Ref | None,
    source: str | None,
) -> JavaClass:
    return _define(loader, name, _slice(data, start, length), domain, source)


@native(f"defineClass2({_LOADER}{_NAME}Ljava/nio/ByteBuffer;II{_DOMAIN}{_NAME}){_CLASS}")
def define_from_buffer(
    loader: Ref | None,
    name: str | None,
    data: Ref,
    start: int,
    length: int,
    domain: Ref | None,
    source: str | None,
) -> JavaClass:
    return _define(loader, name, bytes(raw.view(data["address"] + start, length)), domain, source)


@native(f"defineClass0({_LOADER}{_CLASS}{_NAME}[BII{_DOMAIN}ZILjava/lang/Object;){_CLASS}")
def define_for_lookup(
    loader: Ref | None,
    lookup: JavaClass,
    name: str,
    data: Ref,
    start: int,
    length: int,
    domain: Ref | None,
    initialize: bool,
    flags: int,
    class_data: Ref | None,
) -> JavaClass:
    hidden_name = _internal(name) if flags & _HIDDEN else None
    file = parse_class(
        loader_of(loader), _slice(data, start, length), _internal(name), hidden_name is not None
    )
    cls = define_class(loader_of(loader), file, domain, hidden_name, bool(flags & _HONOUR_ANNOTATIONS))
    counters.count_spun_class(cls)
    cls["classData"] = class_data
    if flags & _NESTMATE:
        cls.host = nest_host(lookup)
    if initialize:
        initialise(cls)
    else:
        link_class(cls)
    return cls


@native(f"findBootstrapClass({_NAME}){_CLASS}")
def find_bootstrap_class(name: str | None) -> JavaClass | None:
    return None if not name or "/" in name else find_class(boot_loader, name.replace(".", "/"))


@native(f"findLoadedClass0({_NAME}){_CLASS}")
def find_loaded_class(loader: Ref, name: str | None) -> JavaClass | None:
    return find_loaded(loader_of(loader), _internal(name) or "")


@native("retrieveDirectives()Ljava/lang/AssertionStatusDirectives;")
def retrieve_directives() -> Ref:
    directives = new_object(boot_class("java/lang/AssertionStatusDirectives"))
    default, named = host.options.assertions
    packages = {name.removesuffix("..."): enabled for name, enabled in named if name.endswith("...")}
    classes = {name: enabled for name, enabled in named if not name.endswith("...")}
    directives["packages"] = array_from("java/lang/String", list(packages))
    directives["packageEnabled"] = array_from("boolean", list(packages.values()))
    directives["classes"] = array_from("java/lang/String", list(classes))
    directives["classEnabled"] = array_from("boolean", list(classes.values()))
    directives["deflt"] = default
    return directives
