from typing import Any

from indybench.core.natives._registry import native
from indybench.core.runtime import stack, threads
from indybench.core.runtime.loading import boot_class
from indybench.core.runtime.model import JavaClass, Ref
from indybench.core.runtime.objects import array_from, new_object


@native("getStackAccessControlContext()Ljava/security/AccessControlContext;")
def get_stack_access_control_context() -> Ref | None:
    """The protection domains on the stack, as far as the nearest doPrivileged."""
    domains: list[Ref] = []
    privileged, given = False, None
    for depth, (method, _) in enumerate(stack.frames()):
        cls = method.owner
        if privileged := (cls.name, method.name) == ("java/security/AccessController", "executePrivileged"):
            given, cls = stack.local_reference(depth, 1), stack.local_reference(depth, 2)
        if (domain := cls and cls["protectionDomain"]) is not None and domains[-1:] != [domain]:
            domains.append(domain)
        if privileged:
            break
    if privileged and not domains and given is None:
        return None
    array = array_from("java/security/ProtectionDomain", domains) if domains else None
    context = new_object(boot_class("java/security/AccessControlContext"))
    context["context"], context["privilegedContext"] = array, given
    context["isPrivileged"], context["isAuthorized"] = privileged, True
    return context


@native("getInheritedAccessControlContext()Ljava/security/AccessControlContext;")
def get_inherited_access_control_context() -> Any:
    return threads.running().object["inheritedAccessControlContext"]


@native("getProtectionDomain(Ljava/lang/Class;)Ljava/security/ProtectionDomain;")
def get_protection_domain(cls: JavaClass) -> Any:
    return cls["protectionDomain"]
