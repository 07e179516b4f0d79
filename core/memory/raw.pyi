def allocate(size: int) -> int:
    """Memory outside the heap, as malloc gives it; 0 if there is none."""

def reallocate(address: int, size: int) -> int: ...
def free(address: int) -> None: ...
def view(address: int, size: int) -> memoryview:
    """A writable window on such memory."""

def c_string(address: int) -> bytes: ...
def address_of(buffer: object) -> int:
    """Where a Python buffer, such as an mmap, lies. The caller keeps it alive."""
