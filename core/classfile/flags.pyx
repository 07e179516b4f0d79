"""Access and property flags (JVMS 4.1, 4.5 and 4.6). The .pxd gives them to both Cython and Python."""
