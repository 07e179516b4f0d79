"""Damages class files, mostly in ways that leave them readable, so that the later checks are reached."""

from collections import defaultdict
from io import BytesIO

from indybench.core.classfile import parser
from indybench.core.classfile.opcodes import NAMES, instruction_length

OPERANDS = {
    parser.INTEGER: ["number", "number"],
    parser.FLOAT: ["number", "number"],
    parser.LONG: ["number"] * 4,
    parser.DOUBLE: ["number"] * 4,
    parser.CLASS: ["index"],
    parser.STRING: ["index"],
    parser.METHOD_TYPE: ["index"],
    parser.METHOD_HANDLE: ["index"],
    parser.DYNAMIC: ["number", "index"],
    parser.INVOKE_DYNAMIC: ["number", "index"],
}
TAKES_INDEX = ("ldc_w", "ldc2_w", "get", "put", "invoke", "anew", "multi", "checkcast", "instanceof")
VERSIONS = [44, 45, 48, 49, 49, 49, 50, 50, 51, 52, 53, 55, 60, 61, 200]
LETTERS = b"[;/.<>()LIJVZa1\0\xc0\xe0\xff"
OPCODES_BY_LENGTH = defaultdict(list)
for opcode, mnemonic in enumerate(NAMES):
    if not mnemonic.endswith("switch"):
        OPCODES_BY_LENGTH[instruction_length(bytes([opcode]) + bytes(9), 0)].append(opcode)


class Seed:
    """A class file, with a map of what is where in it."""

    def __init__(self, data):
        self.data, self.file, self.stream = data, parser.ClassFile(data), BytesIO(data)
        self.name = self.file.name.replace("/", ".")
        self.places = defaultdict(list)  # the offsets of 16-bit numbers, by what they are
        self.strings, self.methods, self.stack_maps, self.repeated = [], [], [], []
        self.by_tag = defaultdict(list)
        self.stream.seek(8)
        self._read_pool()
        self._read("flags", "index", "index")
        self._read(*["index"] * self._read("count"))
        for _ in ("fields", "methods"):
            self._read_table(self._read_member)
        self._read_table(self._read_attribute)

    def _read(self, *sorts):
        value = None
        for sort in sorts:
            self.places[sort].append(self.stream.tell())
            value = int.from_bytes(self.stream.read(2))
        return value

    def _read_pool(self):
        count, index = self._read("count"), 1
        while index < count:
            tag = self.stream.read(1)[0]
            self.by_tag[tag].append(index)
            if tag == parser.UTF8:
                self.strings.append(self.stream.tell())
                self.stream.read(self._read("count"))
            else:
                self.stream.read(tag == parser.METHOD_HANDLE)
                self._read(*OPERANDS.get(tag, ["index", "index"]))
            index += 1 + (tag in (parser.LONG, parser.DOUBLE))

    def _read_table(self, read_row):
        count_at = self.stream.tell()
        for _ in range(self._read("count")):
            start = self.stream.tell()
            read_row()
            self.repeated.append((count_at, start, self.stream.tell()))

    def _read_member(self):
        self._read("flags", "index", "index")
        self._read_table(self._read_attribute)

    def _read_attribute(self):
        name, length = self.file.pool.utf8(self._read("index")), self._read("count", "count")
        start = self.stream.tell()
        if name == "Code":
            self._read_code()
        elif name == "StackMapTable":
            self.stack_maps += range(start, start + length)
        else:
            self._read(*["attribute"] * (length // 2))
        self.stream.seek(start + length)

    def _read_code(self):
        length = self._read("size", "size", "count", "count")
        start, code = self.stream.tell(), self.stream.read(length)
        instructions, bci = [], 0
        while bci < length:
            instructions.append((start + bci, instruction_length(code, bci)))
            bci += instructions[-1][1]
        self.methods.append(instructions)
        self._read(*["handler"] * 4 * self._read("count"))
        for _ in range(self._read("count")):
            self._read_attribute()


def mutate(seed, random):
    """One fault, mostly. A third are first made so old that they are verified by inference."""
    data = bytearray(seed.data)
    if seed.file.major_version == 52 and random.random() < 0.35:
        data[7] = random.choice([48, 49, 49, 50])
    changes = random.choices(list(CHANGES), CHANGES.values(), k=random.choice([1, 1, 1, 2, 3]))
    in_place = [change for change in changes if change not in RESIZING]
    for change in in_place + [change for change in changes if change in RESIZING][:1]:
        change(seed, data, random)
    return bytes(data)


def get(data, at):
    return int.from_bytes(data[at : at + 2])


def put(data, at, value):
    data[at : at + 2] = (value & 0xFFFF).to_bytes(2)


def other_number(value, random):
    return random.choice([value + 1, value - 1, value + random.randint(-9, 9), 0, 255, 0x7FFF, 0xFFFF])


def other_index(seed, index, random):
    alike = [indices for indices in seed.by_tag.values() if index in indices]
    if alike and random.random() < 0.8:
        return random.choice(alike[0])
    return random.randrange(len(seed.file.pool) + 2)


def change_index(seed, data, random):
    at = random.choice(seed.places["index"])
    put(data, at, other_index(seed, get(data, at), random))


def change_number(seed, data, random):
    places = seed.places[
        random.choice(["count", "number", "size", "size", "handler", "handler", "attribute"])
    ]
    at = random.choice(places or seed.places["count"])
    put(
        data,
        at,
        random.choice([other_number(get(data, at), random), other_index(seed, get(data, at), random)]),
    )


def change_attribute(seed, data, random):
    """At any offset, since annotations are not aligned."""
    at = random.choice(seed.places["attribute"] or [8])
    data[at + random.randrange(2)] = random.choice([random.randrange(len(seed.file.pool)) % 256, *b"se[@IZ"])


def change_flag(seed, data, random):
    at = random.choice(seed.places["flags"])
    put(data, at, get(data, at) ^ 1 << random.randrange(16))


def change_version(seed, data, random):
    put(data, 4, random.choice([0, 0, 0, 0, 3, 0xFFFF]))
    put(data, 6, random.choice(VERSIONS))


def change_byte(seed, data, random):
    data[random.randrange(len(data))] = random.randrange(256)


def change_stack_map(seed, data, random):
    if seed.stack_maps:
        at = random.choice(seed.stack_maps)
        data[at] = (
            random.choice([random.randrange(9), data[at] + 1, data[at] - 1, random.randrange(246, 256)]) % 256
        )


def change_instruction(seed, data, random):
    if not seed.methods:
        return
    method = random.choices(seed.methods, map(len, seed.methods))[0]
    position = random.randrange(len(method))
    at, length = method[position]
    mnemonic = NAMES[seed.data[at]]
    match random.choice(["opcode", "neighbour", "operand", "operand", "copy", "copy", "erase", "swap"]):
        case "opcode" if length in OPCODES_BY_LENGTH:
            data[at] = random.choice(OPCODES_BY_LENGTH[length])
        case "operand" if mnemonic.startswith(TAKES_INDEX) or mnemonic == "new":
            put(data, at + 1, other_index(seed, get(data, at + 1), random))
        case "operand" if mnemonic.startswith(("if", "goto", "jsr")):
            put(data, at + 1, random.choice(method)[0] - at)
        case "operand" if length > 1:
            at += random.randrange(1, length)
            data[at] = other_number(data[at], random) % 256
        case "copy":
            source = random.choice([start for start, size in method if size == length])
            data[at : at + length] = data[source : source + length]
        case "erase":
            data[at : at + length] = bytes(length)
        case "swap" if position:
            before = method[position - 1][0]
            data[before : at + length] = data[at : at + length] + data[before:at]
        case _:
            data[at] = (data[at] + random.choice([-4, -2, -1, 1, 2, 4])) % 256


def change_string(seed, data, random):
    at = random.choice(seed.strings)
    end = at + 2 + get(seed.data, at)
    text = data[at + 2 : end]
    position = random.randint(0, len(text))
    text[position : position + random.choice([0, 1, 1, 99])] = random.choices(LETTERS, k=random.randint(0, 1))
    data[at:end] = len(text).to_bytes(2) + text


def repeat_or_drop(seed, data, random):
    """A field, a method or an attribute."""
    count_at, start, end = random.choice(seed.repeated or [(8, 0, 0)])
    copies = random.choice([0, 2])
    put(data, count_at, get(data, count_at) + copies - 1)
    data[start:end] *= copies


def change_length(seed, data, random):
    data[random.randrange(len(data) + len(data) // 4) :] = bytes(random.randrange(2))


RESIZING = {change_string: 8, repeat_or_drop: 4, change_length: 1}
CHANGES = RESIZING | {
    change_instruction: 45,
    change_index: 12,
    change_number: 12,
    change_stack_map: 8,
    change_flag: 6,
    change_attribute: 2,
    change_version: 2,
    change_byte: 2,
}
