"""Native methods written in Python: a module for each JDK class, named after it.

The natives of `java/io/FileInputStream` and of the classes nested in it are in
`java_io_FileInputStream.py`, which is imported when the first of them is called. Modules whose names
start with an underscore hold what several share. Natives too hot for Python are in engine/intrinsics.
"""
