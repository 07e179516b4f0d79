"""Which versions of class file a JDK accepts (JVMS 4.1)."""

_OLDEST, _FIRST_WITH_PREVIEW, _PREVIEW = 45, 56, 0xFFFF


def version_problem(data: bytes, name: str, newest: int, preview: bool) -> str | None:
    """In HotSpot's words. None too for bytes that do not start as a class file does."""
    if len(data) < 8 or not data.startswith(b"\xca\xfe\xba\xbe"):
        return None
    minor, major = int.from_bytes(data[4:6]), int.from_bytes(data[6:8])
    if _OLDEST <= major <= newest and (major < _FIRST_WITH_PREVIEW or not minor):
        return None
    version = f"(class file version {major}.{minor})"
    if major < _OLDEST:
        return f"{name} {version} was compiled with an invalid major version"
    if major > newest:
        return (
            f"{name} has been compiled by a more recent version of the Java Runtime {version}, this version "
            f"of the Java Runtime only recognizes class file versions up to {newest}.0"
        )
    if minor != _PREVIEW:
        return f"{name} {version} was compiled with an invalid non-zero minor version"
    if major != newest:
        return (
            f"{name} {version} was compiled with preview features that are unsupported. This version of the "
            f"Java Runtime only recognizes preview features for class file version {newest}.{_PREVIEW}"
        )
    if not preview:
        return f"Preview features are not enabled for {name} {version}. Try running with '--enable-preview'"
    return None
