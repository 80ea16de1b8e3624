import cython

cdef dict _FIXED, _WARNINGS

@cython.locals(found=list, note=tuple)
cpdef list explain(tree)
