"""A first pass over a method's bytecode, which checks its structure."""

from indybench.core.classfile.opcodes cimport ALOAD, DLOAD, DSTORE, JSR, JSR_W, LLOAD, LSTORE, NOP, RET
from indybench.core.classfile.opcodes cimport LocalAccess, instruction_length, local_access
from indybench.core.classfile.opcodes cimport target_at, target_count
from indybench.core.engine.codes cimport argument_slots
from indybench.core.memory.layout cimport u8

from indybench.core.errors import VerifyError


cdef class Survey:
    pass


cdef Survey survey_of(Method method):
    if method.survey is None:
        method.survey = take_survey(method)
    return method.survey


cdef Survey take_survey(Method method):
    cdef Survey survey = Survey()
    cdef bytes bytecode = method.bytecode.code
    cdef const u8* code = bytecode
    cdef int bci = 0, length, target, k
    cdef LocalAccess access
    cdef list targets = [handler for _, _, handler, _ in method.bytecode.handlers]
    cdef set written = set()
    survey.marks = bytearray(len(bytecode))
    if argument_slots(method.signature()) > method.bytecode.max_locals:
        raise VerifyError("Arguments can't fit into locals")
    while bci < len(bytecode):
        length = instruction_length(bytecode, bci)
        survey.marks[bci] = INSTRUCTION
        survey.has_subroutine |= code[bci] in (JSR, JSR_W)
        access = local_access(code, bci)
        if access.opcode != NOP:
            if access.index + (access.opcode in (LLOAD, DLOAD, LSTORE, DSTORE)) >= method.bytecode.max_locals:
                raise VerifyError("Illegal local variable number")
            if ALOAD < access.opcode != RET:
                written.add(access.index)
        for k in range(target_count(code, bci)):
            targets.append(target_at(code, bci, k))
            survey.has_loop |= target_at(code, bci, k) <= bci
        if code[bci] in (JSR, JSR_W):
            targets.append(bci + length)
        bci += length
    for target in targets:
        if not (0 <= target < len(bytecode) and survey.marks[target]):
            raise VerifyError("Illegal target of jump or branch")
        survey.marks[target] |= TARGET
    survey.written = tuple(written)
    return survey
