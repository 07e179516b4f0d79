"""A class's constants, for the annotation parser. The `constantPoolOop` passed in is the class."""

from indybench.core.classfile import parser
from indybench.core.classfile.parser import ConstantPool
from indybench.core.natives import _reflection
from indybench.core.natives._conversions import illegal_argument
from indybench.core.natives._registry import native
from indybench.core.runtime.model import JavaClass, Ref
from indybench.core.runtime.objects import array_from, intern
from indybench.core.runtime.resolution import resolve_class, resolve_field, resolve_method

_MEMBERS = (parser.FIELD_REF, parser.METHOD_REF, parser.INTERFACE_METHOD_REF)


def _pool(cls: JavaClass) -> ConstantPool:
    assert cls.file is not None, "arrays and primitives have no ConstantPool object"
    return cls.file.pool


def _holding(cls: JavaClass, index: int, *tags: int) -> ConstantPool:
    """The pool, once it is known to have one of these kinds of entry, or any, at the index."""
    pool = _pool(cls)
    if not 0 < index < len(pool):
        raise illegal_argument("Constant pool index out of bounds")
    if tags and pool.tag(index) not in tags:
        raise illegal_argument("Wrong type at constant pool index")
    return pool


@native("getSize0(Ljava/lang/Object;)I")
def get_size(_: Ref, cls: JavaClass) -> int:
    return len(_pool(cls))


@native("getTagAt0(Ljava/lang/Object;I)B")
def get_tag(_: Ref, cls: JavaClass, index: int) -> int:
    return _holding(cls, index).tag(index)


@native("getUTF8At0(Ljava/lang/Object;I)Ljava/lang/String;")
def get_utf8(_: Ref, cls: JavaClass, index: int) -> str:
    return _holding(cls, index, parser.UTF8).utf8(index)


@native("getStringAt0(Ljava/lang/Object;I)Ljava/lang/String;")
def get_string(_: Ref, cls: JavaClass, index: int) -> Ref:
    pool = _holding(cls, index, parser.STRING)
    return intern(pool.utf8(pool.operands(index)[0]))


def _declare_number(name: str, descriptor: str, tag: int) -> None:
    @native(f"get{name}At0(Ljava/lang/Object;I){descriptor}")
    def get_number(_: Ref, cls: JavaClass, index: int) -> float:
        return _holding(cls, index, tag).number(index)


_declare_number("Int", "I", parser.INTEGER)
_declare_number("Long", "J", parser.LONG)
_declare_number("Float", "F", parser.FLOAT)
_declare_number("Double", "D", parser.DOUBLE)


@native("getClassAt0(Ljava/lang/Object;I)Ljava/lang/Class;")
def get_class(_: Ref, cls: JavaClass, index: int) -> JavaClass:
    _holding(cls, index, parser.CLASS)
    return resolve_class(cls, index)


@native("getFieldAt0(Ljava/lang/Object;I)Ljava/lang/reflect/Field;")
def get_field(_: Ref, cls: JavaClass, index: int) -> Ref:
    _holding(cls, index, parser.FIELD_REF)
    return _reflection.reflect_field(resolve_field(cls, index))


@native("getMethodAt0(Ljava/lang/Object;I)Ljava/lang/reflect/Member;")
def get_method(_: Ref, cls: JavaClass, index: int) -> Ref:
    _holding(cls, index, parser.METHOD_REF, parser.INTERFACE_METHOD_REF)
    return _reflection.reflect_method(resolve_method(cls, index))


@native("getMemberRefInfoAt0(Ljava/lang/Object;I)[Ljava/lang/String;")
def get_member_ref_info(_: Ref, cls: JavaClass, index: int) -> Ref:
    return array_from("java/lang/String", _holding(cls, index, *_MEMBERS).member(index))


@native("getClassRefIndexAt0(Ljava/lang/Object;I)I")
def get_class_ref_index(_: Ref, cls: JavaClass, index: int) -> int:
    return _holding(cls, index, *_MEMBERS).operands(index)[0]


@native("getNameAndTypeRefIndexAt0(Ljava/lang/Object;I)I")
def get_name_and_type_ref_index(_: Ref, cls: JavaClass, index: int) -> int:
    return _holding(cls, index, *_MEMBERS, parser.INVOKE_DYNAMIC).operands(index)[1]


@native("getNameAndTypeRefInfoAt0(Ljava/lang/Object;I)[Ljava/lang/String;")
def get_name_and_type_ref_info(_: Ref, cls: JavaClass, index: int) -> Ref:
    return array_from("java/lang/String", _holding(cls, index, parser.NAME_AND_TYPE).name_and_type(index))
