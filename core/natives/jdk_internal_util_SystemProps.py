"""The system properties that come from the VM and from the platform."""

import os
import re
import sys

from indybench.core.natives import _files, _identity
from indybench.core.natives._registry import native
from indybench.core.runtime import host
from indybench.core.runtime.loading import boot_class
from indybench.core.runtime.model import Ref
from indybench.core.runtime.objects import array_from, new_array, static_value

_POSITIONS = "jdk/internal/util/SystemProps$Raw"
_ARCHITECTURES = {"x86_64": "amd64", "arm64": "aarch64"}


@native("$Raw.vmProperties()[Ljava/lang/String;")
def vm_properties() -> Ref:
    options = host.options
    properties = {
        "java.home": str(options.jdk),
        "java.class.path": os.pathsep.join(map(str, options.class_path)),
        "java.library.path": "",
        "sun.boot.library.path": str(options.jdk / "lib"),
        "java.vm.name": "indybench 64-Bit VM",
        "java.vm.vendor": "indybench",
        "java.vm.version": _version("java_runtime_version"),
        "java.vm.info": "interpreted mode",
        "java.vm.specification.name": "Java Virtual Machine Specification",
        "java.vm.specification.vendor": "Oracle Corporation",
        "java.vm.specification.version": _version("VERSION_SPECIFICATION"),
        "jdk.debug": "release",
        **options.properties,
    }
    return array_from("java/lang/String", [text for entry in properties.items() for text in entry])


@native("$Raw.platformProperties()[Ljava/lang/String;")
def platform_properties() -> Ref:
    system = os.uname()  # the name and the architecture follow from the JDK's build, so are never pinned
    user = _identity.user()
    properties = {
        "file_separator": os.sep,
        "line_separator": os.linesep,
        "path_separator": os.pathsep,
        "java_io_tmpdir": "/tmp",
        "os_name": system.sysname,
        "os_arch": _ARCHITECTURES.get(system.machine, system.machine),
        "os_version": "1.0" if host.options.repeatable else system.release,
        "sun_arch_data_model": "64",
        "sun_cpu_endian": sys.byteorder,
        "sun_io_unicode_encoding": "Unicode" + sys.byteorder.title(),
        "sun_jnu_encoding": _files.ENCODING,
        "user_dir": _files.decode(os.getcwdb()),
        "user_home": user.home,
        "user_name": user.name,
        **(_pinned_locale() if host.options.repeatable else _host_locale()),
    }
    array = new_array(boot_class("java/lang/String"), static_value(_POSITIONS, "FIXED_LENGTH"))
    for name, value in properties.items():
        array[static_value(_POSITIONS, f"_{name}_NDX")] = value
    return array


def _version(name: str) -> str:
    version: Ref = static_value("java/lang/VersionProps", name)
    return version.text()


def _encoding_property() -> str:
    return "native_encoding" if static_value(_POSITIONS, "_native_encoding_NDX") else "file_encoding"


def _pinned_locale() -> dict[str, str | None]:
    return {_encoding_property(): "UTF-8", **_locale("display", "en_US"), **_locale("format", "en_US")}


def _host_locale() -> dict[str, str | None]:
    import locale

    def preferred(category: int) -> str:
        current = locale.setlocale(category)
        try:
            return locale.setlocale(category, "")
        except locale.Error:  # the environment names a locale that is not installed
            return "C"
        finally:
            locale.setlocale(category, current)

    return {
        _encoding_property(): locale.getencoding(),
        **_locale("display", preferred(locale.LC_MESSAGES)),
        **_locale("format", preferred(locale.LC_CTYPE)),
    }


def _locale(category: str, name: str) -> dict[str, str | None]:
    """Takes a POSIX name: `language_COUNTRY.encoding@variant`."""
    language, _, country = ("en_US" if name in ("C", "POSIX") else re.split("[.@]", name)[0]).partition("_")
    return {
        f"{category}_language": "en" if language == "C" else language,
        f"{category}_country": country or None,
    }
