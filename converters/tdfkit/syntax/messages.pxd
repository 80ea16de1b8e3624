import cython
from .nodes cimport NodeTable

@cython.locals(found=list, note=tuple)
cpdef list explain(NodeTable tree)
