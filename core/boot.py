"""Starts the VM and takes the JDK's class library through its three phases of initialisation."""

from typing import Any

from indybench.core.classfile.jimage import Image
from indybench.core.engine import driver, linker, tiers
from indybench.core.errors import UnsupportedJdkError, VmError
from indybench.core.memory import heap
from indybench.core.natives.java_lang_Thread import GROUP_AND_NAME, attach
from indybench.core.options import SUPPORTED_RELEASES, Options
from indybench.core.runtime import allocation, counters, host, loading, stack, threads
from indybench.core.runtime.initialisation import initialise
from indybench.core.runtime.loading import boot_class
from indybench.core.runtime.model import JavaError, Method
from indybench.core.runtime.objects import call_static, construct

_SHA1_BYTES = 20
_RELEASE_TO_MAJOR_VERSION = 44


def boot(options: Options) -> None:
    if hasattr(host, "options"):
        raise VmError("this process already has a VM")
    options.check()
    image = Image(options.jdk / "lib" / "modules")
    _check_release(image)
    host.options, host.clock = options, host.VirtualClock() if options.repeatable else host.Clock()
    heap.start(options.heap_bytes + 2 * allocation.EMERGENCY_BYTES)
    allocation.configure(options.heap_bytes, options.repeatable)
    threads.start(options.stack_frames)
    counters.reseed_hashes()
    tiers.configure(options.hot_calls)
    linker.start()
    driver.start()
    loading.start(image)
    _publish_offsets()
    stack.start(image.read("/java.base/jdk/internal/vm/Continuation.class") is not None)
    if options.repeatable:
        _conceal_class_finding()
        _pin_entropy()
    try:
        _start_main_thread()
        _run_phases()
    except JavaError as error:
        raise VmError(f"the JDK at {options.jdk} failed to start: {error}") from None
    threads.give_way()  # the service threads start, and wait
    if options.collect_always:
        allocation.collect_at_every_allocation()


def _check_release(image: Image) -> None:
    root = image.read("/java.base/java/lang/Object.class")
    release = root and int.from_bytes(root[6:8]) - _RELEASE_TO_MAJOR_VERSION
    if release not in SUPPORTED_RELEASES:
        supported = " or ".join(map(str, SUPPORTED_RELEASES))
        raise UnsupportedJdkError(f"{image.path} is from JDK {release}, and the VM needs JDK {supported}")


def _publish_offsets() -> None:
    def offset(class_name: str, field: str) -> int:
        return boot_class(f"java/lang/{class_name}").field(field).offset

    heap.set_offsets(
        mirror_shape=offset("Class", "shape"),
        handle_form=offset("invoke/MethodHandle", "form"),
        form_entry=offset("invoke/LambdaForm", "vmentry"),
        member_method=offset("invoke/MemberName", "method"),
        method_code=offset("invoke/ResolvedMethodName", "vmtarget"),
        referent=offset("ref/Reference", "referent"),
        next=offset("ref/Reference", "next"),
        discovered=offset("ref/Reference", "discovered"),
    )


def _conceal_class_finding() -> None:
    """Searching the class path and reading from it depend on paths and packaging, so they count nothing."""
    for method in boot_class("jdk/internal/loader/BuiltinClassLoader").methods:
        if method.name in ("findClassOnClassPathOrNull", "findClassInModuleOrNull"):
            _conceal(method)


def _pin_entropy() -> None:
    """SecureRandom's own generators would be seeded with paths, free memory and the temporary files."""
    gather = boot_class("sun/security/provider/SeedGenerator").method("getSystemEntropy", "()[B")
    gather.replacement = lambda: bytes(_SHA1_BYTES)


def _conceal(method: Method) -> None:
    original = Method(method.owner, method.member)

    def uncounted(*arguments: Any) -> Any:
        counters.begin_uncounted()
        try:
            return original(*arguments)
        finally:
            counters.end_uncounted()

    method.hidden, method.replacement = True, uncounted


def _initialise(*names: str) -> None:
    for name in names:
        initialise(boot_class(name))


def _start_main_thread() -> None:
    _initialise("java/lang/String", "java/lang/System", "java/lang/Class")
    system = construct("java/lang/ThreadGroup")
    attach(construct("java/lang/ThreadGroup", GROUP_AND_NAME, system, "main"), "main")


def _run_phases() -> None:
    _initialise("java/lang/Module", "jdk/internal/misc/UnsafeConstants")
    constants = boot_class("jdk/internal/misc/UnsafeConstants")
    for name, value in {"ADDRESS_SIZE0": 8, "PAGE_SIZE": 4096, "UNALIGNED_ACCESS": True}.items():
        constants[constants.field(name)] = value
    _initialise("java/lang/reflect/Method", "java/lang/ref/Finalizer")
    call_static("java/lang/System", "initPhase1", "()V")

    # The first two are thrown when there is no room left to initialise anything.
    _initialise("java/lang/OutOfMemoryError", "java/lang/StackOverflowError")
    _initialise("java/lang/invoke/MethodHandle", "java/lang/invoke/MemberName")
    _initialise("java/lang/invoke/MethodHandleNatives")
    if call_static("java/lang/System", "initPhase2", "(ZZ)I", True, False) != 0:
        raise VmError("the JDK's module system failed to start")
    call_static("java/lang/System", "initPhase3", "()V")
