"""What each instruction needs of the frame, and does to it (JVMS 4.10.1.9)."""

cimport indybench.core.classfile.opcodes as op
from libc.string cimport memcpy, memmove

from indybench.core.classfile.opcodes cimport LocalAccess, falls_through, local_access, target_at
from indybench.core.classfile.opcodes cimport target_count, u2
from indybench.core.classfile.parser cimport CLASS
from indybench.core.verifier.environment cimport Entry, Environment
from indybench.core.verifier.frames cimport Frame, local, pop, push, replace, store
from indybench.core.verifier.operands cimport constant_type
from indybench.core.verifier.types cimport ANY_ARRAY, ANY_REFERENCE, BOOLEAN, BYTE, BYTES_OR_BOOLEANS, CHAR
from indybench.core.verifier.types cimport DETAIL, DIMENSION, DOUBLE, FLOAT, INT, LONG, NULL_TYPE, OBJECT
from indybench.core.verifier.types cimport RETURN_ADDRESS, SHORT, THROWABLE, TOP, UNINITIALISED
from indybench.core.verifier.types cimport UNINITIALISED_THIS, UPPER_HALF, VOID, Type, is_reference, mismatch
from indybench.core.verifier.types cimport sort_of

from indybench.core.classfile.opcodes import NAMES

cdef Type[5] FAMILY = [INT, LONG, FLOAT, DOUBLE, ANY_REFERENCE]  # in the order of typed opcodes
cdef Type[8] ELEMENTS = [BOOLEAN, CHAR, FLOAT, DOUBLE, BYTE, SHORT, INT, LONG]  # of newarray, from 4

# For the instructions whose effect depends on nothing but their opcode.
cdef struct Effect:
    Type result  # TOP for all other instructions
    Type[3] operands
    int count

cdef Effect[op.JSR_W + 1] EFFECTS


cdef define(opcodes, tuple operands, Type result):
    cdef int opcode, k
    for opcode in opcodes:
        EFFECTS[opcode].result, EFFECTS[opcode].count = result, len(operands)
        for k in range(len(operands)):
            EFFECTS[opcode].operands[k] = operands[k]


cdef define_effects():
    cdef int k
    define([op.NOP, op.GOTO, op.GOTO_W], (), VOID)
    define([op.ACONST_NULL], (), NULL_TYPE)
    define([*range(op.ICONST_M1, op.LCONST_0), op.BIPUSH, op.SIPUSH], (), INT)
    define([op.LCONST_0, op.LCONST_1], (), LONG)
    define([op.FCONST_0, op.FCONST_1, op.FCONST_2], (), FLOAT)
    define([op.DCONST_0, op.DCONST_1], (), DOUBLE)
    numbers = INT, LONG, FLOAT, DOUBLE
    arrays = [(number + DIMENSION, number) for number in numbers] + [(OBJECT + DIMENSION, OBJECT)]
    arrays += [(BYTES_OR_BOOLEANS, INT), (CHAR + DIMENSION, INT), (SHORT + DIMENSION, INT)]
    for k, (array, element) in enumerate(arrays):
        define([op.IALOAD + k], (array, INT), TOP if op.IALOAD + k == op.AALOAD else element)
        define([op.IASTORE + k], (array, INT, element), VOID)
    for k, number in enumerate(numbers):
        define(range(op.IADD + k, op.INEG, 4), (number, number), number)
        define([op.INEG + k], (number,), number)
        for position, other in enumerate([other for other in numbers if other != number]):
            define([op.I2L + 3 * k + position], (number,), other)
    for k, number in enumerate((INT, LONG)):
        define(range(op.ISHL + k, op.IAND, 2), (number, INT), number)
        define(range(op.IAND + k, op.IINC, 2), (number, number), number)
    define([op.I2B, op.I2C, op.I2S], (INT,), INT)
    define([op.LCMP], (LONG, LONG), INT)
    define([op.FCMPL, op.FCMPG], (FLOAT, FLOAT), INT)
    define([op.DCMPL, op.DCMPG], (DOUBLE, DOUBLE), INT)
    define([*range(op.IFEQ, op.IF_ICMPEQ), op.TABLESWITCH, op.LOOKUPSWITCH], (INT,), VOID)
    define(range(op.IF_ICMPEQ, op.IF_ACMPEQ), (INT, INT), VOID)
    define([op.IF_ACMPEQ, op.IF_ACMPNE], (ANY_REFERENCE, ANY_REFERENCE), VOID)
    define([op.IFNULL, op.IFNONNULL, op.MONITORENTER, op.MONITOREXIT], (ANY_REFERENCE,), VOID)
    define([op.ARRAYLENGTH], (ANY_ARRAY,), INT)
    define([op.ATHROW], (THROWABLE,), VOID)
    define([op.INSTANCEOF], (OBJECT,), INT)


define_effects()


cdef bint step(Walk walk) except -1:
    cdef int opcode = walk.code[walk.bci], k
    cdef Effect* effect = EFFECTS + opcode
    if walk.handler_count:
        walk.flow_to_handlers()
    if effect.result != TOP:
        for k in reversed(range(effect.count)):
            pop(walk, effect.operands[k])
        if effect.result != VOID:
            push(walk, effect.result)
    elif op.LDC <= opcode <= op.LDC2_W:
        push(walk, constant_type(walk))
    elif op.POP <= opcode <= op.SWAP:
        shuffle(walk, opcode)
    elif op.IRETURN <= opcode <= op.RETURN:
        leave(walk, opcode)
    elif op.GETSTATIC <= opcode <= op.PUTFIELD:
        access_field(walk, opcode, u2(walk.code + walk.bci + 1))
    elif op.INVOKEVIRTUAL <= opcode <= op.INVOKEDYNAMIC:
        invoke(walk, opcode, u2(walk.code + walk.bci + 1))
    elif opcode in (op.JSR, op.JSR_W):
        push(walk, RETURN_ADDRESS + walk.bci * DETAIL)
    elif opcode in (op.AALOAD, op.NEW, op.NEWARRAY, op.ANEWARRAY, op.MULTIANEWARRAY, op.CHECKCAST):
        push(walk, make_reference(walk, opcode))
    else:
        return access_local(walk, local_access(walk.code, walk.bci))
    if opcode < op.IFEQ:
        return True
    for k in range(target_count(walk.code, walk.bci)):
        walk.flow_to(target_at(walk.code, walk.bci, k), &walk.frame)
    return falls_through(opcode)


cdef bint access_local(Walk walk, LocalAccess access) except -1:
    cdef Frame* frame = &walk.frame
    cdef Type found = local(frame, access.index), wanted
    if access.opcode == op.RET:
        return False
    if access.opcode == op.ASTORE and frame.depth and sort_of(frame.stack[frame.depth - 1]) == RETURN_ADDRESS:
        store(walk, access.index, pop(walk, TOP))
    elif op.ISTORE <= access.opcode <= op.ASTORE:
        store(walk, access.index, pop(walk, FAMILY[access.opcode - op.ISTORE]))
    else:
        wanted = INT if access.opcode == op.IINC else FAMILY[access.opcode - op.ILOAD]
        if not (is_reference(found) if wanted == ANY_REFERENCE else found == wanted):
            walk.reject("Bad local variable type", mismatch(found, f"locals[{access.index}]", wanted))
        if access.opcode != op.IINC:
            push(walk, found)
    return True


cdef int shuffle(Walk walk, int opcode) except -1:
    """Each moves the top `count` slots past the `under` slots beneath them, and must split no value."""
    cdef Frame* frame = &walk.frame
    cdef int count = 2 if opcode == op.POP2 or op.DUP2 <= opcode <= op.DUP2_X2 else 1, k
    cdef int under = 1 if opcode == op.SWAP else 0 if opcode <= op.POP2 else (opcode - op.DUP) % 3
    cdef int lowest = frame.depth - count - under
    cdef Type[2] moved
    if lowest < 0:
        walk.reject("Operand stack underflow", "Attempt to pop empty stack.")
    for k in range(lowest, frame.depth):
        if frame.stack[k] == TOP or frame.stack[k] == UPPER_HALF and k in (lowest, lowest + under):
            walk.reject("Bad type on operand stack", f"stack[{k}] is not a whole value")
    if opcode <= op.POP2:
        frame.depth = lowest
        return 0
    if opcode != op.SWAP and frame.depth + count > walk.body.max_stack:
        walk.reject("Operand stack overflow", "Exceeded max stack size.")
    memcpy(moved, frame.stack + lowest + under, count * sizeof(Type))
    frame.depth += 0 if opcode == op.SWAP else count
    memmove(frame.stack + lowest + count, frame.stack + lowest, (frame.depth - count - lowest) * sizeof(Type))
    memcpy(frame.stack + lowest, moved, count * sizeof(Type))
    return 0


cdef int leave(Walk walk, int opcode) except -1:
    if opcode == op.RETURN:
        if walk.result != VOID:
            walk.reject("Method expects a return value")
        if walk.frame.this_is_uninitialised and walk.method.name == "<init>":
            walk.reject("Constructor must call super() or this() before return")
        return 0
    cdef Type found = pop(walk, FAMILY[opcode - op.IRETURN])
    if walk.result == VOID:
        walk.reject("Method does not expect a return value")
    if not walk.environment.is_assignable(found, walk.result):
        walk.reject("Bad return type", mismatch(found, f"stack[{walk.frame.depth}]", walk.result))
    return 0


cdef Type make_reference(Walk walk, int opcode) except -1:
    cdef const unsigned char* instruction = walk.code + walk.bci
    cdef Type type
    if opcode == op.NEW:
        type = UNINITIALISED + walk.bci * DETAIL
        replace(walk, type, TOP)  # an earlier object from here must not pass for this one
        return type
    if opcode == op.AALOAD:
        pop(walk, INT)
        type = pop(walk, OBJECT + DIMENSION)
        return type if type == NULL_TYPE else type - DIMENSION
    for _ in range(instruction[3] if opcode == op.MULTIANEWARRAY else 1):
        pop(walk, OBJECT if opcode == op.CHECKCAST else INT)
    if opcode == op.NEWARRAY:
        return ELEMENTS[instruction[1] - 4] + DIMENSION
    return walk.environment.entry(u2(instruction + 1)).type + (DIMENSION if opcode == op.ANEWARRAY else 0)


cdef int access_field(Walk walk, int opcode, int index) except -1:
    cdef Environment environment = walk.environment
    cdef Entry* field = environment.entry(index)
    cdef Type instance
    if opcode in (op.PUTSTATIC, op.PUTFIELD):
        pop(walk, field.type)
    if opcode >= op.GETFIELD:
        instance = pop(walk, field.owner if opcode == op.GETFIELD else TOP)
        if instance == UNINITIALISED_THIS and environment.declares_field(index):
            return 0
        if not environment.is_assignable(instance, field.owner):
            place = f"stack[{walk.frame.depth}]"
            walk.reject("Bad type on operand stack in putfield", mismatch(instance, place, field.owner))
        if not environment.passes_protected_check(index, instance):
            walk.reject(f"Bad access to protected data in {NAMES[opcode]}")
    if opcode in (op.GETSTATIC, op.GETFIELD):
        push(walk, field.type)
    return 0


cdef int invoke(Walk walk, int opcode, int index) except -1:
    cdef Entry* method = walk.environment.entry(index)
    cdef int k
    for k in reversed(range(method.parameter_count)):
        pop(walk, method.parameters[k])
    if method.is_constructor:
        construct(walk, index, method.owner)
    elif opcode == op.INVOKESPECIAL:
        pop(walk, walk.environment.this)
    elif opcode == op.INVOKEINTERFACE:
        pop(walk, method.owner)
    elif opcode == op.INVOKEVIRTUAL:
        if not walk.environment.passes_protected_check(index, pop(walk, method.owner)):
            walk.reject("Bad access to protected data in invokevirtual")
    return 0 if method.type == VOID else push(walk, method.type)


cdef int construct(Walk walk, int index, Type owner) except -1:
    cdef Environment environment = walk.environment
    cdef Type blank = pop(walk, ANY_REFERENCE), made = owner
    if blank == UNINITIALISED_THIS:
        if owner != environment.this and owner != environment.superclass:
            walk.reject("Bad <init> method call")
        made = environment.this
    elif sort_of(blank) != UNINITIALISED:
        walk.reject("Bad operand type when invoking <init>")
    elif owner != made_at(walk, blank // DETAIL):
        walk.reject("Call to wrong <init> method")
    elif not environment.passes_protected_check(index, owner):
        walk.reject("Bad access to protected <init> method")
    replace(walk, blank, made)
    if walk.handler_count:  # the constructor can throw when it is done, too
        walk.flow_to_handlers()
    if blank == UNINITIALISED_THIS:
        walk.frame.this_is_uninitialised = False
    return 0


cdef Type made_at(Walk walk, int bci) except -1:
    """A stack map can name a `new` that lies ahead, and so has not been checked."""
    cdef int index = u2(walk.code + bci + 1)
    return walk.environment.entry(index).type if walk.environment.pool.tag_or_zero(index) == CLASS else TOP
