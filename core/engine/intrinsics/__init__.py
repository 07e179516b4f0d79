"""Methods of the JDK that run as handlers, because they are too hot for Python.

Each module's `HANDLERS` maps a class name, a dot, a method name and a descriptor to a handler's address.
The handler is the method's whole body: its arguments are in the frame's registers. It leaves errors and
rare cases to the Python native of the same name, by trapping with NATIVE.
"""
