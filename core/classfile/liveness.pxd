from indybench.core.classfile.parser cimport Bytecode


cdef list live_references(Bytecode bytecode)
