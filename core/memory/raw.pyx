"""Memory outside the heap, which Java code reaches by address."""

from cpython.buffer cimport PyBUF_WRITE
from cpython.memoryview cimport PyMemoryView_FromMemory
from libc cimport stdlib

cimport cpython.buffer as buffers


def allocate(size_t size):
    return <size_t>stdlib.malloc(size)


def reallocate(size_t address, size_t size):
    return <size_t>stdlib.realloc(<void*>address, size)


def free(size_t address):
    stdlib.free(<void*>address)


def view(size_t address, Py_ssize_t size):
    if size == 0:
        return memoryview(bytearray())
    return PyMemoryView_FromMemory(<char*>address, size, PyBUF_WRITE)


def c_string(size_t address):
    return <bytes><char*>address


def address_of(buffer):
    cdef Py_buffer window
    buffers.PyObject_GetBuffer(buffer, &window, buffers.PyBUF_SIMPLE)
    cdef size_t address = <size_t>window.buf
    buffers.PyBuffer_Release(&window)
    return address
