import cython
from .scanner cimport Scanner
from .tree cimport Tree

cdef Py_ssize_t MAX_DOCUMENT_BYTES
cdef dict RULES
cdef bytes BOM

cpdef check_size(Py_ssize_t size, name)
@cython.locals(idle=list, scanner=Scanner, bom=bint, start=int, invalid=int)
cdef Tree _parse(bytes data, dialect, encoding, name, assumed)
