"""The jars that indybench itself needs, each pinned by its SHA-256."""

import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from indybench.bench.cache import cache_folder
from indybench.bench.progress import Progress


class Pin(NamedTuple):
    coordinates: str
    sha256: str


JMH_CORE = Pin(
    "org.openjdk.jmh:jmh-core:1.37", "dc0eaf2bbf0036a70b60798c785d6e03a9daf06b68b8edb0f1ba9eb3421baeb3"
)
JMH_TOOLS = (
    Pin(
        "org.openjdk.jmh:jmh-generator-reflection:1.37",
        "a0421dbbe5e77690df2dfdef98618b62852d816bbb814c5cbd0b4d464bff32b0",
    ),
    Pin(
        "net.sf.jopt-simple:jopt-simple:5.0.4",
        "df26cc58f235f477db07f753ba5a3ab243ebe5789d9f89ecf68dd62ea9a66c28",
    ),
    Pin(
        "org.apache.commons:commons-math3:3.6.1",
        "1e56d7b058d28b65abd256b8458e3885b674c1d588fa43cd7d1cbb9c7ef2b308",
    ),
)
ASM = Pin("org.ow2.asm:asm:9.8", "876eab6a83daecad5ca67eb9fcabb063c97b5aeb8cf1fca7a989ecde17522051")
KOTLIN_STDLIB = Pin(
    "org.jetbrains.kotlin:kotlin-stdlib:2.3.21",
    "6f64eac736db9434dd6925b4a518b9d1d17177652320c37916cf9ba3ce7d7d7a",
)
KOTLIN_COMPILER = (
    Pin(
        "org.jetbrains.kotlin:kotlin-compiler-embeddable:2.3.21",
        "d3e70fb011675e77ef00f1a68918d3cd91eed26058977d1e3ea2a37a293233af",
    ),
    KOTLIN_STDLIB,
    Pin(
        "org.jetbrains.kotlin:kotlin-script-runtime:2.3.21",
        "ec61bf1229c837fa9f4255f34ca69816138b73158e7ae9b8d964cf92ca6dfd2e",
    ),
    Pin(
        "org.jetbrains.kotlin:kotlin-reflect:1.6.10",
        "3277ac102ae17aad10a55abec75ff5696c8d109790396434b496e75087854203",
    ),
    Pin(
        "org.jetbrains.kotlin:kotlin-daemon-embeddable:2.3.21",
        "222fc10a3c22e74d30369bf8a0ca6c4f9372eac7d4a0081e290c256fa4d30fb2",
    ),
    Pin(
        "org.jetbrains.kotlinx:kotlinx-coroutines-core-jvm:1.8.0",
        "9860906a1937490bf5f3b06d2f0e10ef451e65b95b269f22daf68a3d1f5065c5",
    ),
    Pin("org.jetbrains:annotations:13.0", "ace2a10dc8e2d5fd34925ecac03e4988b2c0f851650c94b8cef49ba1bd111478"),
)
CLOJURE = (
    Pin("org.clojure:clojure:1.12.7", "97dd1a679d96c426133b4e4b7d39ee1ad8c49ad7ef5c5d7aaf691b56e6af8f0a"),
    Pin("org.clojure:spec.alpha:0.5.238", "94cd99b6ea639641f37af4860a643b6ed399ee5a8be5d717cff0b663c8d75077"),
    Pin(
        "org.clojure:core.specs.alpha:0.4.74",
        "eb73ac08cf49ba840c88ba67beef11336ca554333d9408808d78946e0feb9ddb",
    ),
)
GROOVY = Pin(
    "org.apache.groovy:groovy:4.0.28", "d77164a44ab994837e61eecead64721bdb1794fa2bc6704ac6fe70cd32ef9dd3"
)
JRUBY = Pin(
    "org.jruby:jruby-complete:9.4.12.0", "afb903dc9d38843fed4961cdb63489a78d1b1783f5766acb5bc89f5fc720ed21"
)


def pinned_jars(pins: Iterable[Pin], progress: Progress) -> list[Path]:
    return [pinned_jar(pin, progress) for pin in pins]


def pinned_jar(pin: Pin, progress: Progress) -> Path:
    """The jar in the cache, fetched first if it is absent or damaged."""
    group, artifact, version = pin.coordinates.split(":")
    jar = cache_folder().joinpath("maven", *group.split("."), artifact, version, f"{artifact}-{version}.jar")
    if not (jar.is_file() and hashlib.sha256(jar.read_bytes()).hexdigest() == pin.sha256):
        from indybench.bench.maven import fetch_pinned  # slow to import

        with progress.stage(f"Fetching {pin.coordinates}"):
            return fetch_pinned(pin.coordinates, pin.sha256)
    return jar
