"""Reads class files (JVMS chapter 4).

Parsing checks that every structure lies within the file, and records where. Strings, attributes and code
are decoded when asked for, since a run uses few of them. format.pyx checks the rest.
"""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from cpython.unicode cimport PyUnicode_DecodeUTF8

from indybench.core.classfile.flags cimport ACC_ABSTRACT, ACC_INTERFACE, ACC_MODULE, ACC_STATIC, ACC_STRICT
from indybench.core.classfile.opcodes cimport s4

import re
import struct
import sys

from indybench.core.errors import ClassFormatError

cdef object intern = sys.intern
cdef object OVERLONG = re.compile(rb"\xe0([\x82-\x9f])")

# The version that introduced each attribute. In an older file the name means nothing (JVMS table 4.7-B).
cdef dict INTRODUCED = {
    **dict.fromkeys(["AnnotationDefault", "EnclosingMethod", "LocalVariableTypeTable", "Signature"], 49),
    **{
        f"Runtime{visibility}{target}Annotations": 49
        for visibility in ("Visible", "Invisible")
        for target in ("", "Parameter", "Type")
    },
    "StackMapTable": 50,
    "BootstrapMethods": 51,
    "NestHost": 55,
    "NestMembers": 55,
    "Record": 60,
    "PermittedSubclasses": 61,
}

cdef enum:  # the flags that have a meaning; the others are ignored
    CLASS_FLAGS = 0x7631
    FIELD_FLAGS = 0x50DF
    METHOD_FLAGS = 0x1DFF


cdef int truncated() except -1:
    raise ClassFormatError("Truncated class file", "")


cdef bint is_recognised(str attribute, int major_version) except -1:
    return <int>INTRODUCED.get(attribute, 0) <= major_version


cdef int class_flags(int written, int major_version) noexcept:
    if written & ACC_INTERFACE and major_version < 50:
        written |= ACC_ABSTRACT
    return written & (CLASS_FLAGS | (ACC_MODULE if major_version >= 53 else 0))


cdef int take_attributes(Cursor* cursor, Attributed holder, ConstantPool pool) except -1:
    holder.pool, holder.table = pool, cursor.at
    for _ in range(take_u2(cursor)):
        take(cursor, s4(take(cursor, 6) + 2))
    return 0


cdef str decode(const uint8_t* start, int length):
    """Modified UTF-8 writes NUL as two bytes, and each half of a surrogate pair on its own.

    Early compilers also spent three bytes where two would do.
    """
    try:
        return PyUnicode_DecodeUTF8(<const char*>start, length, NULL)
    except UnicodeDecodeError:
        pass
    text = OVERLONG.sub(lambda match: bytes([match[1][0] + 0x40]), start[:length])
    try:
        halves = text.replace(b"\xc0\x80", b"\0").decode("utf-8", "surrogatepass")
    except UnicodeDecodeError:
        raise ClassFormatError("Illegal UTF8 string in constant pool") from None
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")


@cython.no_gc
cdef class ConstantPool:
    def __dealloc__(self):
        PyMem_Free(self.offsets)

    def __len__(self):
        return self.count

    cdef int tag_or_zero(self, int index) noexcept:
        cdef const uint8_t* data = <const uint8_t*>PyBytes_AS_STRING(self.data)
        return data[self.offsets[index]] if 0 < index < self.count and self.offsets[index] else 0

    cdef const uint8_t* entry(self, int index, int first_tag, int last_tag) except NULL:
        cdef const uint8_t* data = self.data
        if not first_tag <= self.tag_or_zero(index) <= last_tag:
            raise ClassFormatError(f"Invalid constant pool index {index}")
        return data + self.offsets[index] + 1

    cpdef int tag(self, int index) except -1:
        return self.entry(index, UTF8, PACKAGE)[-1]

    cpdef str utf8(self, int index):
        cdef const uint8_t* entry = self.entry(index, UTF8, UTF8)
        if self.strings[index] is None:
            self.strings[index] = intern(decode(entry + 2, u2(entry)))
        return self.strings[index]

    cdef str string(self, int index):
        """Unlike a name, it is asked for once."""
        cdef const uint8_t* entry = self.entry(u2(self.entry(index, STRING, STRING)), UTF8, UTF8)
        return decode(entry + 2, u2(entry))

    cpdef number(self, int index):
        cdef const uint8_t* entry = self.entry(index, INTEGER, DOUBLE)
        form = (">i", ">f", ">q", ">d")[entry[-1] - INTEGER]
        return struct.unpack_from(form, self.data, self.offsets[index] + 1)[0]

    cpdef str class_name(self, int index):
        return self.utf8(u2(self.entry(index, CLASS, CLASS)))

    cpdef tuple name_and_type(self, int index):
        cdef const uint8_t* entry = self.entry(index, NAME_AND_TYPE, NAME_AND_TYPE)
        return self.utf8(u2(entry)), self.utf8(u2(entry + 2))

    cpdef tuple member(self, int index):
        cdef const uint8_t* entry = self.entry(index, FIELD_REF, INTERFACE_METHOD_REF)
        name, descriptor = self.name_and_type(u2(entry + 2))
        return self.class_name(u2(entry)), name, descriptor

    cpdef tuple operands(self, int index):
        cdef const uint8_t* entry = self.entry(index, CLASS, PACKAGE)
        if entry[-1] == METHOD_HANDLE:
            return entry[0], u2(entry + 1)
        return u2(entry), u2(entry + 2) if entry_size(entry[-1]) == 4 else 0


cdef int entry_size(int tag) except -1:
    if tag in (UTF8, CLASS, STRING, METHOD_TYPE, MODULE, PACKAGE):
        return 2
    if tag == METHOD_HANDLE:
        return 3
    if tag in (LONG, DOUBLE):
        return 8
    if INTEGER <= tag <= NAME_AND_TYPE or tag in (DYNAMIC, INVOKE_DYNAMIC):
        return 4
    raise ClassFormatError(f"Unknown constant tag {tag}")


cdef ConstantPool take_pool(Cursor* cursor, bytes data):
    cdef ConstantPool pool = ConstantPool.__new__(ConstantPool)
    cdef int count = take_u2(cursor), index = 1, tag
    cdef const uint8_t* entry
    pool.offsets = <int*>PyMem_Calloc(count + 1, sizeof(int))
    if pool.offsets == NULL:
        raise MemoryError()
    pool.data, pool.count, pool.strings = data, count, [None] * count
    pool.major_version = u2(cursor.data + 6)
    while index < count:
        pool.offsets[index] = cursor.at
        tag = take(cursor, 1)[0]
        entry = take(cursor, entry_size(tag))
        if tag == UTF8:
            take(cursor, u2(entry))
        index += 2 if tag in (LONG, DOUBLE) else 1
    if index > count:
        raise ClassFormatError(f"Invalid constant pool entry {count - 1}")
    return pool


@cython.no_gc
cdef class Attributed:
    cdef int find(self, str name, int after=0) except -1:
        """Where the body of the first such attribute past `after` starts, or 0. Its length precedes it."""
        cdef const uint8_t* data = self.pool.data
        cdef int at = self.table + 2
        for _ in range(u2(data + self.table)):
            if at > after and self.pool.utf8(u2(data + at)) == name:
                return at + 6 if is_recognised(name, self.pool.major_version) else 0
            at += 6 + s4(data + at + 2)
        return 0

    cpdef bytes attribute(self, str name):
        cdef const uint8_t* data = self.pool.data
        cdef int body = self.find(name)
        return data[body:body + s4(data + body - 4)] if body else None

    cpdef tuple indices(self, str name):
        cdef bytes body = self.attribute(name) or b""
        cdef const uint8_t* data = body
        cdef int k
        return tuple([u2(data + 2 * k) for k in range(len(body) // 2)])


cdef Cursor open_body(ConstantPool pool, int body) noexcept:
    cdef const uint8_t* data = pool.data
    return Cursor(data, body, body + s4(data + body - 4))


@cython.no_gc
cdef class Bytecode(Attributed):
    cpdef line_at(self, int bci):
        if self.lines is None:
            self.lines = read_lines(self)
        return self.lines[bci]


cdef list read_lines(Bytecode bytecode):
    """The line of each bci, or None."""
    cdef list lines = [None] * len(bytecode.code)
    cdef int body = bytecode.find("LineNumberTable"), bci
    cdef Cursor cursor
    cdef const uint8_t* row
    while body:
        cursor = open_body(bytecode.pool, body)
        for _ in range(take_u2(&cursor)):
            row = take(&cursor, 4)
            if u2(row) < len(lines) and lines[u2(row)] is None:
                lines[u2(row)] = u2(row + 2)
        body = bytecode.find("LineNumberTable", body)
    for bci in range(1, len(lines)):
        if lines[bci] is None:
            lines[bci] = lines[bci - 1]
    return lines


@cython.no_gc
cdef class Member(Attributed):
    cpdef Bytecode bytecode(self):
        cdef int body = 0 if self.code is not None else self.find("Code")
        if not body:
            return self.code
        cdef Cursor cursor = open_body(self.pool, body)
        cdef Bytecode bytecode = Bytecode.__new__(Bytecode)
        cdef const uint8_t* row = take(&cursor, 8)
        cdef int length = s4(row + 4)
        if not 0 < length < 65536:
            raise ClassFormatError(f"Invalid method Code length {length}")
        bytecode.max_stack, bytecode.max_locals = u2(row), u2(row + 2)
        bytecode.code = take(&cursor, length)[:length]
        bytecode.handlers = []
        for _ in range(take_u2(&cursor)):
            row = take(&cursor, 8)
            bytecode.handlers.append((u2(row), u2(row + 2), u2(row + 4), u2(row + 6)))
        take_attributes(&cursor, bytecode, self.pool)
        if cursor.at != cursor.end:
            raise ClassFormatError("Code segment has wrong length")
        self.code = bytecode
        return bytecode


cdef Member take_member(Cursor* cursor, ConstantPool pool, int known_flags):
    cdef Member member = Member.__new__(Member)
    cdef const uint8_t* row = take(cursor, 6)
    member.name, member.descriptor = pool.utf8(u2(row + 2)), pool.utf8(u2(row + 4))
    member.flags = u2(row) & known_flags
    if known_flags == METHOD_FLAGS and member.name == "<clinit>":
        member.flags = ACC_STATIC if pool.major_version < 51 else member.flags & (ACC_STATIC | ACC_STRICT)
    take_attributes(cursor, member, pool)
    return member


@cython.no_gc
cdef class ClassFile(Attributed):
    def __init__(self, bytes data not None):
        cdef Cursor cursor = Cursor(data, 0, len(data))
        cdef const uint8_t* row = take(&cursor, 8)
        if not data.startswith(b"\xca\xfe\xba\xbe"):
            raise ClassFormatError(f"Incompatible magic value {<unsigned int>s4(row)}")
        self.data, self.minor_version, self.major_version = data, u2(row + 4), u2(row + 6)
        cdef ConstantPool pool = take_pool(&cursor, data)
        row = take(&cursor, 6)
        self.flags, self.this_index = class_flags(u2(row), self.major_version), u2(row + 2)
        self.name = pool.class_name(self.this_index)
        self.super_name = pool.class_name(u2(row + 4)) if u2(row + 4) else None
        self.interface_names = [pool.class_name(take_u2(&cursor)) for _ in range(take_u2(&cursor))]
        self.fields = [take_member(&cursor, pool, FIELD_FLAGS) for _ in range(take_u2(&cursor))]
        self.methods = [take_member(&cursor, pool, METHOD_FLAGS) for _ in range(take_u2(&cursor))]
        take_attributes(&cursor, self, pool)
        if cursor.at != cursor.end:
            raise ClassFormatError("Extra bytes at the end", " of class file {}")

    @property
    def source_file(self):
        index = self.indices("SourceFile")
        return self.pool.utf8(index[0]) if index else None
