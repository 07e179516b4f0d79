from indybench.core.classfile.jimage import Image
from indybench.core.classfile.parser import ClassFile
from indybench.core.runtime.model import JavaClass, Loader, Ref

boot_loader: Loader
primitives: dict[str, JavaClass]
"""By descriptor, `V` included."""

def start(image: Image) -> None:
    """Loads the classes that everything else needs."""

def jdk_image() -> Image: ...
def loader_of(object: Ref | None) -> Loader: ...
def boot_class(name: str) -> JavaClass:
    """Throws NoClassDefFoundError if the boot loader has none."""

def find_class(loader: Loader, name: str) -> JavaClass | None:
    """Takes an internal or array name. None from the boot loader; other loaders throw their own error."""

def find_loaded(loader: Loader, name: str) -> JavaClass | None: ...
def load_class(loader: Loader, name: str) -> JavaClass:
    """As a symbolic reference does: a missing class is a NoClassDefFoundError."""

def class_for(loader: Loader, descriptor: str) -> JavaClass: ...
def array_of(component: JavaClass) -> JavaClass: ...
def parse_class(loader: Loader, data: bytes, name: str | None, hidden: bool = False) -> ClassFile:
    """Throws ClassFormatError, UnsupportedClassVersionError or, for another name, NoClassDefFoundError."""

def define_class(
    loader: Loader,
    file: ClassFile,
    domain: Ref | None = None,
    hidden_name: str | None = None,
    trusted: bool = False,
) -> JavaClass:
    """The protection domain goes into the mirror's `protectionDomain`."""

def define_module(loader: Loader, module: Ref, packages: list[str]) -> None: ...
