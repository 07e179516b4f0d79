"""Checks the text in a constant pool: its encoding, names and descriptors (JVMS 4.2, 4.3 and 4.4.7)."""

from libc.string cimport memchr

from indybench.core.classfile.opcodes cimport u2
from indybench.core.classfile.parser cimport UTF8

from indybench.core.errors import ClassFormatError

cdef enum Role:
    CLASS_NAME, FIELD_NAME, METHOD_NAME

cdef enum:
    MAX_DIMENSIONS = 255

cdef struct Text:
    const uint8_t* at
    const uint8_t* end


cdef inline Text text_at(ConstantPool pool, int index) except *:
    cdef const uint8_t* entry = pool.entry(index, UTF8, UTF8)
    return Text(entry + 2, entry + 2 + u2(entry))


cdef bint is_modified_utf8(Text text, int major_version) noexcept:
    """Before Java 1.4 a character could take more bytes than it needs. We allow that except for ASCII."""
    cdef int first, rest, value
    while text.at < text.end:
        first = text.at[0]
        text.at += 1
        if 0 < first < 0x80:
            continue
        rest = 1 if first >> 5 == 0b110 else 2 if first >> 4 == 0b1110 else 0
        if not 0 < rest <= text.end - text.at:
            return False
        value = first & 0x1F
        for _ in range(rest):
            if text.at[0] >> 6 != 0b10:
                return False
            value = value << 6 | text.at[0] & 0x3F
            text.at += 1
        if value < (0x80 if rest == 1 or major_version < 48 else 0x800) and (value or rest == 2):
            return False
    return True


cdef bint is_name(Text text, Role role, int major_version) noexcept:
    """Before Java 5, names were the language's identifiers."""
    cdef const uint8_t* start = text.at
    cdef uint8_t letter
    while text.at < text.end:
        letter = text.at[0]
        if letter == b"/":
            if role != CLASS_NAME or text.at > start and text.at[-1] == b"/":
                return False
            if major_version >= 49 and (text.at == start or text.at + 1 == text.end):
                return False
        elif major_version >= 49:
            if letter in b".;[" or role == METHOD_NAME and letter in b"<>":
                return False
        elif not (letter >= 0x80 or letter in b"_$" or c"a" <= letter | 0x20 <= c"z"):
            if text.at == start or not c"0" <= letter <= c"9":
                return False
        text.at += 1
    return text.end > start


cdef int skip_type(Text* text, int major_version) noexcept:
    """Moves past a field descriptor and returns its slots, or 0 if there is none."""
    cdef const uint8_t* start = text.at
    cdef const uint8_t* end
    while text.at < text.end and text.at[0] == b"[":
        text.at += 1
    if text.at == text.end or text.at - start > MAX_DIMENSIONS:
        return 0
    if text.at[0] in b"ZBCSIJFD":
        text.at += 1
        return 1 + (start[0] in b"JD")
    end = <const uint8_t*>memchr(text.at, c";", text.end - text.at)
    if text.at[0] != b"L" or end == NULL or not is_name(Text(text.at + 1, end), CLASS_NAME, major_version):
        return 0
    text.at = end + 1
    return 1


cdef int field_slots(Text text, int major_version) noexcept:
    cdef int slots = skip_type(&text, major_version)
    return slots if text.at == text.end else 0


cdef int parameter_slots(Text text, int major_version) noexcept:
    """-1 for what is no method descriptor."""
    cdef int total = 0, slots = 1
    if text.at == text.end or text.at[0] != b"(":
        return -1
    text.at += 1
    while slots and text.at < text.end and text.at[0] != b")":
        slots = skip_type(&text, major_version)
        total += slots
    if not slots or text.end - text.at < 2:
        return -1
    text.at += 1
    return total if text.at[0] == b"V" and text.at + 1 == text.end or field_slots(text, major_version) else -1


cdef class Spelling:
    """With `any_name`, only descriptors and the names of array classes are checked."""

    def __cinit__(self, ClassFile file, bint any_name):
        self.file, self.pool, self.any_name = file, file.pool, any_name

    cdef uint8_t initial(self, int index) except? 0:
        cdef Text text = text_at(self.pool, index)
        return text.at[0] if text.at < text.end else 0

    cdef int check_encoding(self, int index) except -1:
        if not is_modified_utf8(text_at(self.pool, index), self.pool.major_version):
            raise ClassFormatError("Illegal UTF8 string in constant pool")
        return 0

    cdef int check_class_name(self, int index) except -1:
        cdef Text text = text_at(self.pool, index)
        cdef bint legal = text.at < text.end
        if legal and text.at[0] == b"[":
            legal = field_slots(text, 49 if self.any_name else self.pool.major_version)
        elif not self.any_name:
            legal = is_name(text, CLASS_NAME, self.pool.major_version)
        if not legal:
            raise ClassFormatError(f'Illegal class name "{self.pool.utf8(index)}"')
        return 0

    cdef int check_field_name(self, int name) except -1:
        if not (self.any_name or is_name(text_at(self.pool, name), FIELD_NAME, self.pool.major_version)):
            raise ClassFormatError(f'Illegal field name "{self.pool.utf8(name)}"', " in class {}")
        return 0

    cdef int check_field(self, int name, int descriptor) except -1:
        self.check_field_name(name)
        cdef int slots = field_slots(text_at(self.pool, descriptor), self.pool.major_version)
        if not slots:
            raise illegal_descriptor(self, "Field", name, descriptor)
        return slots

    cdef int check_method(self, int name, int descriptor) except -1:
        if not (self.any_name or is_name(text_at(self.pool, name), METHOD_NAME, self.pool.major_version)):
            if self.pool.utf8(name) not in ("<init>", "<clinit>"):
                raise ClassFormatError(f'Illegal method name "{self.pool.utf8(name)}"', " in class {}")
        cdef int slots = self.check_method_descriptor(name, descriptor)
        if self.initial(name) == b"<" and (
            not self.pool.utf8(descriptor).endswith(")V")
            or slots and self.pool.major_version >= 51 and self.pool.utf8(name) == "<clinit>"
        ):
            raise illegal_descriptor(self, "Method", name, descriptor)
        return slots

    cdef int check_method_descriptor(self, int name, int descriptor) except -1:
        cdef int slots = parameter_slots(text_at(self.pool, descriptor), self.pool.major_version)
        if slots < 0:
            raise illegal_descriptor(self, "Method", name, descriptor)
        return slots


cdef illegal_descriptor(Spelling spelling, str sort, int name, int descriptor):
    member = f'{sort} "{spelling.pool.utf8(name) if name else ""}" in class {spelling.file.name}'
    return ClassFormatError(f'{member} has illegal signature "{spelling.pool.utf8(descriptor)}"', "")
