"""Reads `lib/modules`, the jimage file that holds a JDK's classes.

The file is a header, a perfect hash table, packed locations, strings, and then the resources.
"""

import mmap
import os
import struct
import weakref

from indybench.core.errors import UnsupportedJdkError

_HEADER = struct.Struct("=7I")
_MAGIC, _VERSION = 0xCAFEDADA, 0x00010000

cdef enum:
    _PRIME = 0x01000193

cdef enum:  # the attributes of a location
    _END, _MODULE, _PARENT, _BASE, _EXTENSION, _OFFSET, _COMPRESSED_SIZE, _SIZE


cdef unsigned int _hash(bytes name, unsigned int seed) noexcept:
    cdef unsigned char byte
    for byte in name:
        seed = (seed * _PRIME ^ byte) & 0x7FFFFFFF
    return seed


class Image:
    def __init__(self, path):
        self.path = path
        try:
            self._file = path.open("rb", buffering=0)
            weakref.finalize(self, self._file.close)
            self.data = mmap.mmap(self._file.fileno(), 0, access=mmap.ACCESS_READ)
            magic, version, _, _, length, locations_size, strings_size = _HEADER.unpack_from(self.data)
        except (OSError, ValueError, struct.error) as error:
            raise UnsupportedJdkError(f"cannot read the JDK's classes from {path}: {error}") from error
        self._locations = _HEADER.size + 8 * length
        self._strings = self._locations + locations_size
        self._resources = self._strings + strings_size
        if (magic, version) != (_MAGIC, _VERSION) or not length or self._resources > len(self.data):
            raise UnsupportedJdkError(f"{path} is not a jimage file of a version that indybench reads")
        table = memoryview(self.data)[_HEADER.size:self._locations].cast("i")
        self._redirects, self._offsets = table[:length], table[length:]
        self._modules = {}

    def damaged(self):
        return UnsupportedJdkError(f"{self.path} is damaged; install the JDK again")

    def read(self, name):
        try:
            return self._read(name)
        except IndexError:
            raise self.damaged() from None

    def _read(self, name):
        key = name.encode(errors="surrogatepass")
        length = len(self._offsets)
        redirect = self._redirects[_hash(key, _PRIME) % length]
        if redirect == 0:
            return None
        location = self._location(-1 - redirect if redirect < 0 else _hash(key, redirect) % length)
        if self._name(location) != key:  # an absent name hashes to some other entry
            return None
        if location[_COMPRESSED_SIZE]:
            raise UnsupportedJdkError(f"{self.path} is compressed; use a JDK linked without --compress")
        start = self._resources + location[_OFFSET]
        if start + location[_SIZE] > len(self.data):
            raise self.damaged()
        # Through the mapping, each class would make its neighbours resident too.
        return os.pread(self._file.fileno(), location[_SIZE], start)

    def module_of(self, package):
        if package not in self._modules:
            listing = self.read("/packages/" + package.replace("/", ".")) or b""
            try:
                entries = struct.iter_unpack("=II", listing)
                names = (self._string(name).decode() for is_empty, name in entries if not is_empty)
                self._modules[package] = next(names, None)
            except (IndexError, UnicodeDecodeError, struct.error):
                raise self.damaged() from None
        return self._modules[package]

    def _location(self, slot):
        attributes = [0] * 8
        at = self._locations + self._offsets[slot]
        while kind := self.data[at] >> 3:
            end = at + 2 + (self.data[at] & 7)
            attributes[kind] = int.from_bytes(self.data[at + 1:end])
            at = end
        return attributes

    def _name(self, location):
        module, parent, base, extension = map(self._string, location[_MODULE:_EXTENSION + 1])
        return (
            (module and b"/%s/" % module)
            + (parent and parent + b"/")
            + base
            + (extension and b"." + extension)
        )

    def _string(self, offset):
        start = self._strings + offset
        end = self.data.find(b"\0", start, self._resources) if start < self._resources else -1
        if end < 0:
            raise IndexError(offset)
        return self.data[start:end]
