from indybench.core.runtime.model import JavaClass

def verify(cls: JavaClass) -> None:
    """Throws VerifyError, ClassFormatError, or what loading another class throws."""
