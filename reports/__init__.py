"""Everything that is a function of results. Bad input raises `errors.ReportError`.

record    Results.load(path), results.save(path), identity(name, params)
baseline  Baseline.load(path), baseline.save(path), baseline.plans() -> {identity: Plan}
          accept(results, previous, prune=False, selected=...) -> Baseline
gate      compare(baseline, results, selected=...) -> Verdict, with .exit_code
limits    the margins and ceilings that it applies; work, sites and changes: what it weighs and blames
verdict   a Verdict for the terminal, or as Markdown, JUnit XML or GitHub's annotations
latency   compare_latency(old, new, selected=..., margin=...) -> a Latency for each benchmark
claims    decide(claim, value_of) -> Finding
terminal  print_results(results, console)
selection Filter and Shard: the part of a suite that a run took; merge joins shards
profile   the record of where counts come from; annotation puts it in words and beside the source
explain   print_explanations(results, listings, console)
export    FORMATS: {name: function from Results to str}; to_dataframe(results)
html      write_report(runs, path): one run, two compared, or a history

`selected` takes an identity and says whether the run's filter let it in. One that it left out is
neither missing nor pruned. `previous` is None when there is no baseline yet.
"""
