"""Users' own Kotlin and Clojure."""

import os
import subprocess

import pytest

import indybench
from indybench.bench.classpath import join_class_path
from indybench.bench.jars import CLOJURE, pinned_jars
from indybench.bench.progress import Progress
from indybench.reports.metrics import figures


@pytest.fixture
def write(tmp_path):
    def write_files(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, "utf-8")
        return tmp_path

    return write_files


def counted(*targets, **options):
    results = indybench.run(*targets, counts_only=True, **options)
    return {each.id: each.error or figures(each) for each in results.benchmarks}


def test_kotlin_java_and_clojure_in_one_folder_use_each_other(write):
    files = {
        "Sizes.java": "package p; public class Sizes { public static int ten() { return KKt.five() * 2; } }",
        "K.kt": """package p
            import org.openjdk.jmh.annotations.*
            fun five() = 5
            @State(Scope.Thread) class K {
                @Param("0", "2") var extra = 0
                @Benchmark fun ints() = IntArray(Sizes.ten() + extra)
            }""",
        "c.clj": "(ns c) (defn ^:benchmark longs-of-java [] (long-array (p.Sizes/ten)))",
    }
    assert {name: found["bytes"] for name, found in counted(write(files)).items()} == {
        "p.K.ints[extra=0]": 16 + 4 * 10,
        "p.K.ints[extra=2]": 16 + 4 * 12,
        "c.longs-of-java": 16 + 8 * 10,
    }


def test_clojure_functions_are_found_whatever_their_names_and_files(write):
    files = {
        "anywhere/größe 1.clj": """\ufeff;; (ns not-this)
            (ns ^{:doc "d"} my.first-try (:require [my.helper-fns :as helper]))
            (defn ^:benchmark nothing [])
            (defn- ^:benchmark native->ok? [] (helper/array))
            (defn not-marked [])
            (let [size (count "é")] (defn closure {:benchmark true} [] (object-array (* 4 size))))
            (defn ^:benchmark primitive ^long [] 1000)
            (defn ^:benchmark throws [] (/ 1 0))""",
        "helper.cljc": "(ns my.helper-fns) (defn array [] #?(:clj (object-array 2)))",
        "no_ns.clj": "(defn ^:benchmark bare [] (Object.))",
        "project.clj": '(defproject never-compiled "1")',
    }
    found = counted(write(files))
    assert found.pop("my.first-try.throws").startswith("java.lang.ArithmeticException: Divide by zero")
    assert {name: each["bytes"] for name, each in found.items()} == {
        "my.first-try.nothing": 0,
        "my.first-try.native->ok?": 24,
        "my.first-try.closure": 32,
        "my.first-try.primitive": 24,
        "no-ns.bare": 16,
    }
    assert [found["my.first-try.nothing"][metric] for metric in ("bytecodes", "max_depth")] == [2, 1]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("Bad.kt", "fun f() = missing", "Bad.kt:1:11: error: unresolved reference 'missing'"),
        ("bad.clj", "(ns bad)\n(defn ^:benchmark f [] missing)", "bad.clj:2:1).\nUnable to resolve symbol"),
        ("bad.clj", "(ns bad ^:benchmark", "EOF while reading"),
        ("bad.clj", "(ns bad) (defn ^:benchmark f [x])", "bad/f is marked ^:benchmark, so it must be"),
        ("bad.clj", "(ns bad) (defn f [])", "found no @Benchmark method or ^:benchmark function"),
    ],
)
def test_bad_sources_get_the_compilers_own_message(cli, write, name, text, message):
    done = cli("run", write({name: text}) / name)
    assert done.returncode == 2
    assert message in done.stderr


def test_two_files_of_one_namespace_are_refused(write):
    folder = write({"a.clj": "(ns same) (defn ^:benchmark a [])", "b.clj": "(ns same)"})
    with pytest.raises(indybench.BenchError, match=r"b\.clj has the same namespace, same"):
        counted(folder)


def test_an_edit_to_a_namespace_on_the_class_path_is_noticed(write):
    for length in (2, 4):
        folder = write(
            {
                "src/lib.clj": f"(ns lib) (defn array [] (long-array {length}))",
                "b.clj": "(ns b (:require lib)) (defn ^:benchmark f [] (lib/array))",
            }
        )
        assert counted(folder / "b.clj", class_path=folder / "src")["b.f"]["bytes"] == 16 + 8 * length


def test_a_resource_that_a_macro_reads_is_known_by_its_path_and_content(write):
    source = """(ns b (:require [clojure.java.io :as io]))
        (defmacro size [] (if-let [found (io/resource "a/n.edn")] (read-string (slurp found)) 0))
        (defn ^:benchmark f [] (long-array (size)))"""
    folder = write({"b.clj": source})

    def length():
        return (counted(folder / "b.clj", class_path=folder / "res")["b.f"]["bytes"] - 16) / 8

    for written in (2, 4):
        write({"res/a/n.edn": str(written)})
        assert length() == written
    (folder / "res/a").rename(folder / "res/moved")
    assert length() == 0


def test_a_namespace_that_is_first_required_by_the_run_is_found(write):
    files = {
        "b.clj": "(ns b) (defn ^:benchmark late [] ((requiring-resolve 'my.late-fns/f)))",
        "anywhere.clj": '(ns my.late-fns) (defn f [] (throw (Error. "found")))',
        "dev/user.clj": "(ns user (:require absent))",
    }
    assert counted(write(files))["b.late"].startswith("java.lang.Error: found")


def test_dot_folders_inside_a_target_are_left_alone(write):
    source = "public class A { @org.openjdk.jmh.annotations.Benchmark public void f() {} }"
    folder = write({".named/A.java": source, ".named/.history/A.java": "broken"})
    assert [*counted(folder / ".named")] == ["A.f"]


def test_a_name_that_java_cannot_call_stops_no_other_timing(write):
    source = """package p
        import org.openjdk.jmh.annotations.*
        @State(Scope.Thread) open class K {
            @Benchmark fun `has space`() {}
            @Benchmark fun native() {}
            @Benchmark fun plain() {}
            @Benchmark @Group("team") fun `odd member`() {}
            @Benchmark @Group("team") fun member() {}
            @Benchmark @Group("odd team") fun another() {}
        }"""
    results = indybench.run(write({"K.kt": source}), jmh="-wi 0 -i 1 -r 1ms")
    assert {each.method: each.hotspot_error or bool(each.hotspot) for each in results.benchmarks} == {
        "has space": "JMH needs a Java identifier, not 'has space'",
        "native": "JMH needs a Java identifier, not 'native'",
        "plain": True,
        "team": "JMH needs a Java identifier, not 'odd member'",
        "odd team": "JMH needs a Java identifier, not 'odd team'",
    }


def test_clojure_is_loaded_once_and_only_for_its_own_benchmarks(write, write_benchmark):
    """Clojure runs user.clj as it starts. The compiler's runs of it are on HotSpot."""
    folder = write(
        {
            "lib/user.clj": '(when-let [log (System/getProperty "log")] (spit log "x" :append true))',
            "b.clj": "(ns b) (defn ^:benchmark one []) (defn ^:benchmark two [])",
        }
    )
    java = write_benchmark("@Benchmark public Object zone() { return new java.sql.Timestamp(0).toString(); }")
    log = folder / "log"
    both = indybench.run(
        java, folder / "b.clj", class_path=folder / "lib", properties={"log": str(log)}, hotspot=False
    )
    assert [bool(each.vm_timing) for each in both.benchmarks] == [True] * 3
    assert log.read_text() == "x"
    assert both.benchmarks[0].cold == indybench.run(java, counts_only=True).benchmarks[0].cold


def test_a_namespace_counts_the_same_alone_as_in_the_whole_suite(built_in_results):
    alone = indybench.run("clojure", pattern="fibonacci|interop", counts_only=True).benchmarks
    assert alone == tuple(each for each in built_in_results.benchmarks if each.id in {b.id for b in alone})


def test_exec_runs_ordinary_clojure_as_java_does(cli, write, jdk):
    script = """
        (defprotocol Shape (area [s]))
        (defrecord Square [side] Shape (area [_] (* side side)))
        (extend-protocol Shape Long (area [n] n))
        (defmulti speak :kind)
        (defmethod speak :dog [_] "woof")
        (defmethod speak :default [_] "...")
        (prn (map area [(->Square 3) 4]) (map speak [{:kind :dog} {}]))
        (prn (mapv deref (mapv #(future (* % %)) (range 8))) (pmap inc [1 2]))
        (prn (reduce + (take 1000000 (iterate inc 0))))
        (shutdown-agents)"""
    jars = join_class_path(pinned_jars(CLOJURE, Progress()))
    arguments = ["-cp", jars, "clojure.main", os.fspath(write({"script.clj": script}) / "script.clj")]
    expected = subprocess.run([jdk / "bin/java", *arguments], capture_output=True, text=True, check=True)
    done = cli("exec", *arguments)
    assert (done.returncode, done.stdout, done.stderr) == (0, expected.stdout, "")
