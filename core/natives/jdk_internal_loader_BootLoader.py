from indybench.core.natives._registry import native
from indybench.core.runtime.loading import boot_loader, jdk_image
from indybench.core.runtime.model import Ref
from indybench.core.runtime.objects import array_from


@native("setBootLoaderUnnamedModule0(Ljava/lang/Module;)V")
def set_unnamed_module(module: Ref) -> None:
    boot_loader.unnamed_module = module


@native("getSystemPackageNames()[Ljava/lang/String;")
def get_system_package_names() -> Ref:
    return array_from("java/lang/String", sorted(_loaded_packages()))


@native("getSystemPackageLocation(Ljava/lang/String;)Ljava/lang/String;")
def get_system_package_location(package: str) -> str | None:
    module = jdk_image().module_of(package) if package in _loaded_packages() else None
    return module and f"jrt:/{module}"


def _loaded_packages() -> set[str]:
    """Without those of classes made at run time, such as proxies, which have no location."""
    return set(filter(jdk_image().module_of, {cls.package for cls in boot_loader.classes.values()} - {""}))
