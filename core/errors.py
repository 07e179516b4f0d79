"""The ways in which a run on the VM can end early."""


class VmError(Exception):
    """The VM cannot go on. The message is written for users."""


class UnsupportedJdkError(VmError):
    """The folder is not a JDK that the VM can boot."""


class DeadlockError(VmError):
    """Every thread waits, and nothing can wake one."""


class BudgetExceededError(VmError):
    """More bytecodes ran than `Vm.set_budget` allows."""


class HaltError(VmError):
    """Java code ended the VM, through `System.exit` or `Runtime.halt`."""

    def __init__(self, status: int) -> None:
        super().__init__(f"the program called System.exit({status})")
        self.status = status


class ClassFormatError(ValueError):
    """The bytes are not a well-formed class file."""

    def __init__(self, problem: str, place: str = " in class file {}") -> None:
        super().__init__(problem)
        self._place = place

    def naming(self, class_name: str) -> str:
        """The message as HotSpot words it."""
        return f"{self}{self._place.format(class_name)}"


class VerifyError(ValueError):
    """Bytecode breaks a rule of the verifier, or one that translation depends on."""
