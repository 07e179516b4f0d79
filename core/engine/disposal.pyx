"""Gives back the memory of long methods that have run once.

Such methods fill tables and load Clojure's namespaces, and are half of all that a start-up translates. One
that is called again after all is translated again, for good. Addresses are not used again.
"""

from cpython.ref cimport Py_DECREF

from indybench.core.engine.codes cimport close_entries
from indybench.core.engine.translator cimport translate
from indybench.core.memory.heap cimport new_table, next_insn, release
from indybench.core.memory.layout cimport Code, Frame, Insn, Site, Version, site_of
from indybench.core.runtime.counters cimport harvest_version
from indybench.core.runtime.threads cimport JavaThread, boundary, caller_of, innermost, threads

cdef enum:
    LONG = 1000  # bytes of bytecode; the insns of less would hardly cover a page

cdef dict candidates = {}  # by method: where its insns and its tables end


cdef bint is_disposable(Method method) except -1:
    return len(method.bytecode.code) >= LONG and has_one_call(method.code)


cdef int translate_disposably(Method method) except -1:
    dispose_of_finished()
    translate(method, False)
    candidates[method] = <size_t>next_insn(False), <size_t>new_table(0)
    return 0


cdef inline bint has_one_call(Code* code) noexcept:
    return code.entries + code.past_entries == 1


cdef int dispose_of_finished() except -1:
    cdef Method method
    cdef size_t insns_end, tables_end
    cdef set running = running_methods()
    for method in [method for method in candidates if method not in running]:
        insns_end, tables_end = candidates.pop(method)
        if has_one_call(method.code) and method.code.newest == method.code.plain:
            dispose(method.code, <Insn*>insns_end, <char*>tables_end)
            method.liveness = None
    return 0


cdef set running_methods():
    cdef set running = set()
    cdef JavaThread thread
    cdef Frame frame
    for thread in threads:
        frame = innermost(thread)
        while frame.ip:
            running.add(<Method>site_of(frame.ip).scope.version.root.code.method)
            frame = caller_of(frame, boundary)
    return running


cdef int dispose(Code* code, Insn* insns_end, char* tables_end) except -1:
    """Takes the counts of a method's only translation, and sends the method back to its stub."""
    cdef Version* version = code.newest  # the first of its tables
    cdef size_t count = insns_end - version.entry
    close_entries(code)
    harvest_version(version)
    code.newest = code.plain = version.older
    code.entry = version.older.entry
    Py_DECREF(<object>version.root.labels)
    release(version.entry, count * sizeof(Insn))
    release(site_of(version.entry), count * sizeof(Site))
    release(version, tables_end - <char*>version)
    return 0
