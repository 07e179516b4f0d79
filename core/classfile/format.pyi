from indybench.core.classfile.parser import ClassFile

def check_format(file: ClassFile, any_name: bool = False) -> int:
    """Raises ClassFormatError. With `any_name`, classes and members may have names that are not legal."""
