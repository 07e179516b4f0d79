from indybench.core.verifier.frames cimport Walk

# Takes the frame past an instruction whose operands have been checked, and hands it to the instruction's
# handlers and targets. Where a `ret` goes is left to the caller. Returns whether control falls through.
cdef bint step(Walk walk) except -1
