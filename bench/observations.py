"""Finds out the facts that the built-in suite's claims turn on."""

from collections.abc import Collection, Container, Iterable, Mapping
from fnmatch import fnmatchcase

from msgspec import convert

from indybench import scenarios
from indybench.bench.cases import Call, Recipe, State
from indybench.bench.class_facts import CLASS_FACTS, class_fact, find_method
from indybench.bench.classes import Classes
from indybench.bench.clojure import function_recipe
from indybench.bench.suite import Suite
from indybench.reports.claims import Claim, Fact, decide
from indybench.reports.metrics import figures
from indybench.reports.record import Benchmark, Finding, Lesson, Value


class Observations:
    """For the claims that the whole run can decide, and whose lesson has a benchmark in this shard of it."""

    def __init__(self, suite: Suite) -> None:
        own = {case.name.rpartition(".")[0] for case in suite.cases}
        claims = _claims(own, {case.id for case in suite.whole})
        facts = [fact for claim in claims for fact in claim.facts]
        self.values: dict[str, Value] = {
            _key(fact): value
            for fact in facts
            if fact.name in CLASS_FACTS
            and (value := class_fact(suite.classes, fact.name, fact.subject)) is not None
        }
        self.probes = {
            _key(fact): recipe
            for fact in facts
            if fact.name == "returned" and (recipe := _recipe(suite.classes, fact.subject))
        }
        """How to call each method whose result a claim reads. The result belongs in `values`."""


def lessons(benchmarks: Iterable[Benchmark]) -> tuple[Lesson, ...]:
    classes = {benchmark.class_name for benchmark in benchmarks}
    return tuple(each for each in convert(scenarios.lessons(), list[Lesson]) if each.class_name in classes)


def findings(benchmarks: Collection[Benchmark], observed: Mapping[str, Value]) -> tuple[Finding, ...]:
    """Decides the claims whose lesson and benchmarks are all among these."""
    by_identity = {benchmark.id: benchmark for benchmark in benchmarks}

    def value_of(fact: Fact) -> Value | None:
        if not _is_measured(fact):
            return observed.get(_key(fact))
        benchmark = by_identity[fact.subject]
        if fact.name != "instances":
            return figures(benchmark).get(fact.name)
        if benchmark.plan is None or benchmark.profile is None:
            return None
        made = [each for each in benchmark.profile.allocations if fnmatchcase(each.type, fact.detail)]
        return sum(each.objects for each in made) / benchmark.plan.operations

    claims = _claims({benchmark.class_name for benchmark in benchmarks}, by_identity)
    return tuple(decide(claim, value_of) for claim in claims)


def _claims(classes: Container[str], identities: Container[str]) -> list[Claim]:
    return [
        claim
        for claim in convert(scenarios.claims(), list[Claim])
        if claim.lesson in classes
        and all(fact.subject in identities for fact in claim.facts if _is_measured(fact))
    ]


def _key(fact: Fact) -> str:
    return f"{fact.name}({fact.subject})"


def _is_measured(fact: Fact) -> bool:
    """Whether its subject is a benchmark."""
    return fact.name not in ("returned", *CLASS_FACTS)


def _recipe(classes: Classes, name: str) -> Recipe | None:
    if found := find_method(classes, name):
        cls, method = found
        call = Call(cls.name, cls.name, method.name, method.descriptor, ())
        return Recipe(call, {cls.name: State(cls.name, (), ())}, (), 1)
    namespace, _, function = name.rpartition(".")
    recipe = function_recipe(namespace, function)
    return recipe if classes.find(recipe.call.owner) else None
