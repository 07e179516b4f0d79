from typing import final

UTF8: int
INTEGER: int
FLOAT: int
LONG: int
DOUBLE: int
CLASS: int
STRING: int
FIELD_REF: int
METHOD_REF: int
INTERFACE_METHOD_REF: int
NAME_AND_TYPE: int
METHOD_HANDLE: int
METHOD_TYPE: int
DYNAMIC: int
INVOKE_DYNAMIC: int

@final
class ConstantPool:
    """Raises ClassFormatError for an index that is out of range or holds another kind of entry."""

    def __len__(self) -> int: ...
    def tag(self, index: int) -> int: ...
    def utf8(self, index: int) -> str: ...
    def number(self, index: int) -> int | float: ...
    def class_name(self, index: int) -> str: ...
    def name_and_type(self, index: int) -> tuple[str, str]: ...
    def member(self, index: int) -> tuple[str, str, str]:
        """The class name, name and descriptor of a field or method reference."""
    def operands(self, index: int) -> tuple[int, int]:
        """The numbers stored in an entry that points at others; the second is 0 if there is one."""

class Attributed:
    @property
    def pool(self) -> ConstantPool: ...
    def attribute(self, name: str) -> bytes | None:
        """The body of the first attribute with this name."""
    def indices(self, name: str) -> tuple[int, ...]:
        """That body as 16-bit numbers; empty if there is no such attribute."""

@final
class Bytecode(Attributed):
    """A Code attribute."""

    max_stack: int
    max_locals: int
    code: bytes
    handlers: list[tuple[int, int, int, int]]
    """Start, end, handler and catch type."""
    def line_at(self, bci: int) -> int | None: ...

@final
class Member(Attributed):
    flags: int
    name: str
    descriptor: str
    def bytecode(self) -> Bytecode | None: ...

@final
class ClassFile(Attributed):
    """Names are in internal form, as in `java/lang/Object`."""

    data: bytes
    minor_version: int
    major_version: int
    flags: int
    this_index: int
    name: str
    super_name: str | None
    interface_names: list[str]
    fields: list[Member]
    methods: list[Member]
    def __init__(self, data: bytes) -> None: ...
    @property
    def source_file(self) -> str | None: ...
