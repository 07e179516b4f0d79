from indybench.core.natives._registry import native
from indybench.core.runtime import loading, modules
from indybench.core.runtime.model import Ref

_MODULE, _NAME = "Ljava/lang/Module;", "Ljava/lang/String;"


@native(f"defineModule0({_MODULE}Z{_NAME}{_NAME}[Ljava/lang/Object;)V")
def define_module(
    module: Ref, is_open: bool, version: str | None, location: str | None, packages: Ref
) -> None:
    names = [package.text().replace(".", "/") for package in packages.elements()] if packages else []
    modules.define(module)
    loading.define_module(loading.loader_of(module["loader"]), module, names)
    for name in names if is_open else ():
        modules.export(module, name, modules.EVERYONE)


@native(f"addExports0({_MODULE}{_NAME}{_MODULE})V")
def add_exports(module: Ref, package: str, to: Ref) -> None:
    modules.export(module, package.replace(".", "/"), to["moduleIndex"])


@native(f"addExportsToAll0({_MODULE}{_NAME})V")
def add_exports_to_all(module: Ref, package: str) -> None:
    modules.export(module, package.replace(".", "/"), modules.EVERYONE)


@native(f"addExportsToAllUnnamed0({_MODULE}{_NAME})V")
def add_exports_to_all_unnamed(module: Ref, package: str) -> None:
    modules.export(module, package.replace(".", "/"), modules.ALL_UNNAMED)


@native(f"addReads0({_MODULE}{_MODULE})V")
def add_reads(module: Ref, other: Ref | None) -> None:
    """To the linker, every module reads every other already."""
