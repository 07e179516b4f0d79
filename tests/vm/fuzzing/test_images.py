"""A damaged jimage file is read, or refused by name."""

import struct
from itertools import count
from random import Random

import pytest

from indybench.core.classfile.jimage import Image
from indybench.core.errors import UnsupportedJdkError

PRIME = 0x01000193
CLASSES = {f"/java.base/java/lang/{name}.class": name.encode() * 3 for name in ("Object", "String", "Long")}


def hashed(name, seed):
    for byte in name.encode():
        seed = (seed * PRIME ^ byte) & 0x7FFFFFFF
    return seed


def small_image():
    strings, locations, resources, offsets = bytearray(b"\0java.base\0"), bytearray(), bytearray(), {}
    for name, body in (CLASSES | {"/packages/java.lang": struct.pack("=II", 0, 1)}).items():
        module, _, path = name[1:].partition("/")
        parent, _, base = path.rpartition("/")
        values = []
        for text in (module, parent, base, ""):
            values.append(len(strings))
            strings += text.encode() + b"\0"
        offsets[name] = len(locations)
        for kind, value in enumerate([*values, len(resources), 0, len(body)], 1):
            locations += struct.pack(">BH", kind << 3 | 1, value)
        locations += b"\0"
        resources += body
    length = next(n for n in count(len(offsets)) if len({hashed(name, PRIME) % n for name in offsets}) == 4)
    redirects = [0] * length
    for slot, name in enumerate(offsets):
        redirects[hashed(name, PRIME) % length] = -1 - slot
    header = struct.pack("=7I", 0xCAFEDADA, 0x10000, 0, len(offsets), length, len(locations), len(strings))
    tables = struct.pack(f"={2 * length}i", *redirects, *offsets.values(), *[0] * (length - len(offsets)))
    return header + tables + locations + strings + resources


def contents(path):
    image = Image(path)
    return {name: image.read(name) for name in CLASSES}, image.module_of("java/lang")


def test_the_small_image_is_whole(tmp_path):
    (tmp_path / "modules").write_bytes(small_image())
    assert contents(tmp_path / "modules") == (CLASSES, "java.base")


def test_a_truncated_image_is_refused(tmp_path):
    whole, path = small_image(), tmp_path / "modules"
    for length in range(len(whole)):
        path.write_bytes(whole[:length])
        with pytest.raises(UnsupportedJdkError, match="modules"):
            contents(path)


@pytest.mark.parametrize("mutants", [2000, pytest.param(100_000, marks=pytest.mark.slow)])
def test_mutated_images(mutants, tmp_path):
    random, whole, path, refusals = Random(mutants), small_image(), tmp_path / "modules", []
    for _ in range(mutants):
        data = bytearray(whole)
        for _ in range(random.randint(1, 4)):
            data[random.randrange(len(data))] = random.choice([0, 1, 0x7F, 0xFF, random.randrange(256)])
        path.write_bytes(data)
        try:
            contents(path)
        except UnsupportedJdkError as error:
            refusals.append(str(error))
    assert mutants / 10 < len(refusals) < mutants
    assert all(str(path) in refusal for refusal in refusals)
