from indybench.core.natives._registry import native
from indybench.core.runtime import loading
from indybench.core.runtime.model import Ref


@native("defineModule0(Ljava/lang/Module;ZLjava/lang/String;Ljava/lang/String;[Ljava/lang/Object;)V")
def define_module(module: Ref, is_open: bool, version: str | None, location: str | None, packages: Ref) -> None:
    names = [package.text().replace(".", "/") for package in packages.elements()] if packages else []
    loading.define_module(loading.loader_of(module["loader"]), module, names)


@native(
    "addReads0(Ljava/lang/Module;Ljava/lang/Module;)V",
    "addExports0(Ljava/lang/Module;Ljava/lang/String;Ljava/lang/Module;)V",
    "addExportsToAll0(Ljava/lang/Module;Ljava/lang/String;)V",
    "addExportsToAllUnnamed0(Ljava/lang/Module;Ljava/lang/String;)V",
)
def grant(*arguments: object) -> None:
    """Linking does not check exports, so every grant holds already. Reflection and Lookup check in Java."""
