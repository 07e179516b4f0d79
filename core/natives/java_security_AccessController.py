from typing import Any

from indybench.core.natives._fields import read_field
from indybench.core.natives._registry import native
from indybench.core.runtime.model import JavaClass
from indybench.core.runtime.objects import call_static


@native("getInheritedAccessControlContext()Ljava/security/AccessControlContext;")
def get_inherited_access_control_context() -> Any:
    thread = call_static("java/lang/Thread", "currentThread", "()Ljava/lang/Thread;")
    return read_field(thread, "inheritedAccessControlContext")


@native("getProtectionDomain(Ljava/lang/Class;)Ljava/security/ProtectionDomain;")
def get_protection_domain(cls: JavaClass) -> Any:
    return cls["protectionDomain"]
