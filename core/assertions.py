"""Which classes have assertions enabled, after `java`'s -ea and -da."""

import re
from typing import NamedTuple, Self

_ARGUMENT = re.compile(r"-(?:ea|da|enableassertions|disableassertions)(?::.+)?")


def is_assertion_argument(argument: str) -> bool:
    return _ARGUMENT.fullmatch(argument) is not None


class Assertions(NamedTuple):
    default: bool = False
    """For classes that no directive names, other than the boot loader's."""

    directives: tuple[tuple[str, bool], ...] = ()
    """Each names a class, or a package and its subpackages as `package...`."""

    def after(self, argument: str) -> Self:
        """A later argument overrides an earlier one for the same name."""
        enabled, name = argument.startswith("-e"), argument.partition(":")[2].replace("/", ".")
        if not name:
            return self._replace(default=enabled)
        return self._replace(directives=tuple(sorted((dict(self.directives) | {name: enabled}).items())))

    def directive_for(self, class_name: str) -> bool | None:
        """The most specific one decides."""
        directives = dict(self.directives)
        parts = class_name.split(".")
        packages = [".".join(parts[:end]) + "..." for end in range(len(parts) - 1, 0, -1)] or ["..."]
        return next((directives[name] for name in (class_name, *packages) if name in directives), None)

    def arguments(self) -> list[str]:
        """Spelled the same however they were given."""
        named = [f"{'-ea' if enabled else '-da'}:{name}" for name, enabled in self.directives]
        return ["-ea"] * self.default + named
