from typing import Any, ClassVar, final

from indybench.core.classfile.parser import ClassFile, Member

class Ref:
    """A root that keeps one Java object alive and follows it when it moves. Java's null is None.

    Values read from Java are bool, int (char too), float, Ref or None. Where Java wants a reference,
    a str makes a new String and bytes a new byte[].
    """

    __hash__: ClassVar[None]  # type: ignore[assignment]
    @property
    def cls(self) -> JavaClass: ...
    @property
    def length(self) -> int: ...
    def __eq__(self, other: object) -> bool:
        """Java's `==`."""
    def __getitem__(self, key: str | int | Field) -> Any:
        """A field or an array element. A name means the instance field declared highest up."""
    def __setitem__(self, key: str | int | Field, value: Any) -> None: ...
    def elements(self) -> list[Any]: ...
    def read(self, start: int = 0, count: int | None = None) -> bytes:
        """The bytes of `count` elements of a primitive array (all by default). IndexError outside it."""
    def address_of(self, start: int, count: int) -> int:
        """Where these elements of a primitive array are, until Java next runs or allocates."""
    def write(self, start: int, data: bytes) -> None: ...
    def text(self) -> str:
        """A String's characters."""
    def call(self, name: str, descriptor: str, *arguments: Any) -> Any:
        """Calls an instance method, as invokevirtual would. Raises JavaError."""

@final
class Loader:
    """The VM's record of a class loader."""

    object: Ref | None
    """None for the boot loader."""
    classes: dict[str, JavaClass]
    """Those it defined or initiated."""
    modules: dict[str, Ref]
    """The named module of each of its packages, by internal name."""
    unnamed_module: Ref | None
    def __init__(self, object: Ref | None) -> None: ...

@final
class JavaClass(Ref):
    """A class, and as a Ref its mirror: every java.lang.Class object reaches Python as a JavaClass."""

    def __hash__(self) -> int: ...  # type: ignore[override]
    name: str
    """`java/lang/String`, `[I` or `int`."""
    java_name: str
    """As `Class.getName` gives it."""
    descriptor: str
    package: str
    flags: int
    """The class file's access flags."""
    modifiers: int
    """As `Class.getModifiers` gives them."""
    file: ClassFile | None
    loader: Loader
    superclass: JavaClass | None
    interfaces: list[JavaClass]
    component: JavaClass | None
    fields: list[Field]
    """Declared in the class file, in its order."""
    methods: list[Method]
    hidden: bool
    unclaimed: bool
    host: JavaClass | None
    """The nest host, once known."""
    instance_size: int
    @property
    def is_interface(self) -> bool: ...
    @property
    def is_primitive(self) -> bool: ...
    @property
    def is_initialised(self) -> bool: ...
    def is_subtype_of(self, other: JavaClass) -> bool: ...
    def find_field(self, name: str, descriptor: str | None = None) -> Field | None:
        """Declared or inherited (JVMS 5.4.3.2)."""
    def find_method(self, name: str, descriptor: str) -> Method | None:
        """Declared or inherited (JVMS 5.4.3.3 and 5.4.3.4)."""
    def declared_method(self, name: str, descriptor: str) -> Method | None: ...
    def field(self, name: str) -> Field:
        """As find_field, but a missing field is a LookupError."""
    def method(self, name: str, descriptor: str) -> Method: ...
    def select(self, resolved: Method, by_interface: bool = False) -> Method:
        """What a virtual call of `resolved` runs on an instance (JVMS 5.4.6). Raises JavaError."""

@final
class Field:
    owner: JavaClass
    member: Member | None
    """None for a field that the VM injects."""
    name: str
    descriptor: str
    flags: int
    offset: int
    """In an instance or, for a static, in the mirror: `field.owner[field]` reads a static."""
    @property
    def is_static(self) -> bool: ...

@final
class Method:
    owner: JavaClass
    member: Member
    name: str
    descriptor: str
    flags: int
    hidden: bool
    """Left out of stack traces, whatever its annotations."""
    replacement: Any
    """A Python function to run in its place, as a native would. Set before the first call."""
    is_sink: bool
    """Calls of it do nothing. Set before the first call."""
    def __init__(self, owner: JavaClass, member: Member) -> None: ...
    @property
    def is_polymorphic(self) -> bool:
        """Signature polymorphic (JVMS 2.9.3)."""
    def at_descriptor(self, descriptor: str) -> Method:
        """The variant of a signature-polymorphic method that takes these arguments."""
    @property
    def is_static(self) -> bool: ...
    @property
    def is_hidden(self) -> bool:
        """Left out of stack traces."""
    def has_annotation(self, descriptor: str) -> bool:
        """Only in classes whose annotations the VM honours: the JDK's own."""
    def __call__(self, *arguments: Any) -> Any:
        """Runs exactly this method, receiver first, after initialising its class. Raises JavaError."""

class JavaError(Exception):
    """A Java exception on its way through Python."""

    throwable: Ref
    def __init__(self, thrown: Ref) -> None: ...
