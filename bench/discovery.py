"""Finds JMH benchmarks from the annotations in class files, and gives their parameters values."""

import itertools
import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from indybench.bench.cases import Case, Recipe, Refusal
from indybench.bench.classes import Classes, DamagedClassError, Root
from indybench.bench.clojure import as_function
from indybench.bench.errors import BenchError
from indybench.bench.recipes import Declaration, RecipeWriter, RefusedError, annotation, source_name
from indybench.core.classfile import flags
from indybench.core.classfile.parser import ClassFile
from indybench.core.errors import ClassFormatError
from indybench.reports.record import Status

_TEXT_TYPES = ("Ljava/lang/String;", "Ljava/lang/Character;", "C")
_MOST_COMBINATIONS = 50_000
_MOST_CASES = 200_000
_GENERATED = re.compile(r"(^|/)(jmh_)?generated/[^/]*_jmh(Test|Type(_B\d)?)$")


def discover(classes: Classes, roots: Sequence[Root], params: Mapping[str, Sequence[str]]) -> list[Case]:
    """Classes come in the order of their names, methods and parameter values as they are written."""
    cases: dict[str, Case] = {}
    for root in roots:
        for name in classes.entries[root.path].names():
            if name.startswith(root.package) and not is_generated(name):
                for case in _cases_or_failure(classes, root, name, params):
                    cases[case.id] = case
                    if len(cases) > _MOST_CASES:
                        raise BenchError(
                            f"there are over {_MOST_CASES:,} benchmarks: choose fewer values with -p"
                        )
    known = {name for case in cases.values() for name in case.params}
    if cases and (unknown := sorted(params.keys() - known)):
        names = ", ".join(sorted(known)) or "none"
        raise BenchError(f"no benchmark has a parameter named {unknown[0]!r}; they have {names}")
    return list(cases.values())


def is_generated(name: str) -> bool:
    """JMH's stubs extend the user's classes. Older versions put them in a package named `generated`."""
    return _GENERATED.search(name) is not None


def _cases_or_failure(
    classes: Classes, root: Root, name: str, params: Mapping[str, Sequence[str]]
) -> Iterator[Case]:
    """A class that cannot be read may hold benchmarks, so it fails in their place."""
    try:
        yield from _cases_of_class(classes, root, name, params)
        return
    except DamagedClassError as error:
        reason = str(error)
    except ClassFormatError as error:
        reason = f"cannot read the annotations that {root.path / name}.class depends on: {error}"
    dotted = name.replace("/", ".")
    yield Case(dotted, {}, Refusal(Status.FAILED, reason), jmh_name=dotted)


def _cases_of_class(
    classes: Classes, root: Root, name: str, params: Mapping[str, Sequence[str]]
) -> Iterator[Case]:
    cls = classes.find(name)
    if cls is None or cls.flags & flags.ACC_ABSTRACT:
        return
    if cls.name == name:
        for method, declarations in _benchmark_methods(classes.lineage(cls)).items():
            yield from _cases(
                f"{source_name(cls)}.{method}", RecipeWriter(classes), cls, declarations, params
            )
    elif _benchmark_methods([cls]):
        raise BenchError(
            f"{root.path / name}.class holds the class {source_name(cls)}: "
            "name the folder or jar in which its package begins"
        )


def _benchmark_methods(lineage: list[ClassFile]) -> dict[str, list[Declaration]]:
    """Inherited ones too, by the benchmark's own name: that of its @Group if it has one."""
    nearest: dict[tuple[str, str], Declaration] = {}
    for owner in lineage:
        if b"/annotations/Benchmark;" not in owner.data:  # as in nearly every class of a shaded jar
            continue
        for method in owner.methods:
            if not method.flags & flags.ACC_BRIDGE and annotation(method, "Benchmark") is not None:
                nearest.setdefault((method.name, method.descriptor.partition(")")[0]), (owner, method))
    methods = defaultdict(list)
    for owner, method in nearest.values():
        group = annotation(method, "Group")
        methods[method.name if group is None else group.get("value", "group")].append((owner, method))
    return methods


def _cases(
    name: str,
    writer: RecipeWriter,
    cls: ClassFile,
    declarations: list[Declaration],
    chosen: Mapping[str, Sequence[str]],
) -> Iterator[Case]:
    recipe: Recipe | Refusal
    try:
        recipe = writer.write(name, cls, declarations)
    except RefusedError as error:
        recipe = error.refusal
    except DamagedClassError as error:  # one of its states
        recipe = Refusal(Status.FAILED, str(error))

    values = {}
    for param, (descriptor, defaults) in sorted(writer.params.items()):
        given = chosen.get(param, defaults)
        if not given:
            recipe = Refusal(Status.FAILED, f"@Param {param} has no values: give it some with -p")
        elif descriptor in _TEXT_TYPES:
            values[param] = given
        else:  # a comma cannot be part of the value, so it separates several, as with JMH's -p
            values[param] = [value for text in given for value in text.split(",")]
    if (number := math.prod(map(len, values.values()))) > _MOST_COMBINATIONS:
        reason = f"its @Params make {number:,} combinations, and the limit is {_MOST_COMBINATIONS:,}"
        recipe = Refusal(Status.FAILED, f"{reason}: choose fewer values with -p")
        values = {param: given[:1] for param, given in values.items()}
    for combination in itertools.product(*values.values()):
        case = Case(name, dict(zip(values, combination, strict=True)), recipe, jmh_name=name)
        yield as_function(case, declarations[0][1])
