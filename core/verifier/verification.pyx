"""Verifies the methods of a class whose format has been checked.

A Walk (frames.pyx) follows the types in one method's frame. operands.pyx and effects.pyx hold the rules
for each instruction, and environment.pyx those for types. checking.pyx and inference.pyx differ only in
the order of the walk, and in what they do where paths meet.
"""

from indybench.core.classfile.flags cimport ACC_ABSTRACT, ACC_NATIVE
from indybench.core.runtime.model cimport Method
from indybench.core.runtime.objects cimport throwable
from indybench.core.verifier.checking cimport check_types
from indybench.core.verifier.environment cimport Environment
from indybench.core.verifier.inference cimport infer_types

from indybench.core.errors import ClassFormatError, VerifyError
from indybench.core.runtime import messages

cdef enum:
    STACK_MAPS_VERSION = 50  # in which they are still optional


cpdef verify(JavaClass cls):
    cdef Environment environment = Environment(cls)
    environment.infers = cls.file.major_version < STACK_MAPS_VERSION
    failure = first_failure(environment)
    if failure and cls.file.major_version == STACK_MAPS_VERSION:
        environment.infers = True
        failure = first_failure(environment)
    if failure:
        raise throwable(failure[0], failure[1])


cdef tuple first_failure(Environment environment):
    """The class and message of an error, or None."""
    cdef Method method
    for method in environment.cls.methods:
        if method.flags & (ACC_ABSTRACT | ACC_NATIVE):
            continue
        try:
            if environment.infers:
                infer_types(environment, method)
            else:
                check_types(environment, method)
        except VerifyError as error:
            return "java/lang/VerifyError", str(error)
        except ClassFormatError as error:
            return "java/lang/ClassFormatError", f"{error} in method '{messages.method_name(method)}'"
    return None
