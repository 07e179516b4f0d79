"""Decides when methods are translated, and moves running frames to better versions.

Which version runs changes no count, stack trace, depth or schedule.
"""

from indybench.core.classfile.flags cimport ACC_ABSTRACT
from indybench.core.engine.codes cimport close_entries
from indybench.core.engine.disposal cimport is_disposable, translate_disposably
from indybench.core.engine.handlers.table cimport fuse
from indybench.core.engine.linker cimport link_known
from indybench.core.engine.translator cimport translate
from indybench.core.memory.heap cimport code_count, codes, next_insn, vm
from indybench.core.memory.layout cimport Insn, Scope, Site, Version, site_of
from indybench.core.runtime.counters cimport add_flow
from indybench.core.runtime.model cimport Method
from indybench.core.runtime.objects cimport throwable
from indybench.core.runtime.tracer cimport enable as enable_tracer

from indybench.core.errors import ClassFormatError, VerifyError
from indybench.core.runtime import messages

cdef enum:
    POLL_PERIOD = 1024  # calls of one method between checks for signals and the budget
    MAX_OPTIMISATIONS = 6

cdef bint optimising = True


def configure(hot_calls):
    global optimising
    optimising, vm.poll_mask = hot_calls is not None, (hot_calls or POLL_PERIOD) - 1


def start_tracing():
    """Sends every method back to its stub, to be translated again for the tracer."""
    cdef Version* stub
    cdef size_t k
    enable_tracer()
    configure(None)
    for k in range(code_count):
        stub = codes[k].newest
        while stub.older:
            stub = stub.older
        close_entries(codes + k)
        codes[k].entry, codes[k].inline_depth = stub.entry, 0


cdef int prepare(Code* code) except -1:
    cdef Method method = <Method>code.method
    if method.flags & ACC_ABSTRACT:
        raise throwable("java/lang/AbstractMethodError", f"'{messages.method_name(method)}'")
    try:
        if method.bytecode is None:
            read_code(method)
        if optimising and is_disposable(method):
            return translate_disposably(method)
        return translate(method, False)
    except (VerifyError, ClassFormatError) as error:
        raise throwable("java/lang/VerifyError", f"{error} in {messages.method_name(method)}") from None


cdef int read_code(Method method) except -1:
    method.bytecode = method.member.bytecode()
    if method.bytecode is None:
        raise ClassFormatError("Absent Code attribute in method that is not native or abstract")
    method.profiles, method.linked = {}, bytearray(len(method.bytecode.code))
    method.code.has_handlers = len(method.bytecode.handlers) > 0
    return 0


cdef int consider_optimising(Code* code) except -1:
    cdef Method method = <Method>code.method
    if not optimising or code.plain.root.labels == NULL or method.optimisations == MAX_OPTIMISATIONS:
        return 0
    if code.newest == code.plain or code.newest.stale:
        method.optimisations += 1
        translate(method, True)
        link_known(code.entry, next_insn(False))
        fuse(code.entry, next_insn(False))
    return 0


cdef int move_to_newest_version() except -1:
    """For a frame about to take a branch. At the start of a block, all versions agree on its registers."""
    cdef Insn* branch = vm.frame.ip
    cdef Site* site = site_of(branch)
    cdef Code* code = site.scope.version.root.code
    consider_optimising(code)
    cdef Scope* newest = code.newest.root
    if not optimising or site.scope.caller or site.scope == newest or vm.room < code.inline_depth:
        return 0
    cdef size_t label = (<dict>newest.labels).get(site.operand, 0)
    if label:
        branch.taken += 1
        vm.fuel -= 1
        add_flow(site.scope, site.operand, -1)
        add_flow(newest, site.operand, 1)
        vm.frame.ip = <Insn*>label
    return 0
