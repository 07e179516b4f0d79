"""Finds out the facts that the built-in suite's claims turn on."""

from collections.abc import Mapping
from fnmatch import fnmatchcase

from msgspec import convert

from indybench import scenarios
from indybench.bench.cases import Call, Recipe, State
from indybench.bench.class_facts import CLASS_FACTS, class_fact, find_method
from indybench.bench.classes import Classes
from indybench.bench.clojure import function_recipe
from indybench.bench.suite import Suite
from indybench.reports.claims import Claim, Fact, Value, decide
from indybench.reports.metrics import figures
from indybench.reports.record import Benchmark, Finding


class Observations:
    """For the claims whose lesson and benchmarks are all in the suite."""

    def __init__(self, suite: Suite) -> None:
        self.returned: dict[str, Value] = {}
        """What each of `probes` returned."""

        benchmarks = {case.id for case in suite.cases}
        lessons = {case.name.rpartition(".")[0] for case in suite.cases}
        self._claims = [
            claim
            for claim in convert(scenarios.claims(), list[Claim])
            if claim.lesson in lessons
            and all(fact.subject in benchmarks for fact in claim.facts if _is_measured(fact))
        ]
        facts = [fact for claim in self._claims for fact in claim.facts]
        self._class_facts = {
            fact: class_fact(suite.classes, fact.name, fact.subject)
            for fact in facts
            if fact.name in CLASS_FACTS
        }
        self.probes = {
            fact.subject: recipe
            for fact in facts
            if fact.name == "returned" and (recipe := _recipe(suite.classes, fact.subject))
        }
        """How to call each method whose result a claim reads."""

    def findings(self, benchmarks: Mapping[str, Benchmark]) -> tuple[Finding, ...]:
        def value_of(fact: Fact) -> Value | None:
            if not _is_measured(fact):
                return self.returned.get(fact.subject) if fact.name == "returned" else self._class_facts[fact]
            benchmark = benchmarks[fact.subject]
            if fact.name != "instances":
                return figures(benchmark).get(fact.name)
            if benchmark.plan is None or benchmark.profile is None:
                return None
            made = benchmark.profile.allocations
            return (
                sum(each.objects for each in made if fnmatchcase(each.type, fact.detail))
                / benchmark.plan.operations
            )

        return tuple(decide(claim, value_of) for claim in self._claims)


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
