package kotlin.indy

import org.openjdk.jmh.annotations.Benchmark
import org.openjdk.jmh.annotations.Scope
import org.openjdk.jmh.annotations.State

/**
 * What is left of a lambda that is passed to an inline function?
 *
 * Nothing: the compiler copies the function's body and the lambda's into the caller. There is no class
 * and no closure, a `var` stays a local variable, and no number is boxed, however large.
 */
@State(Scope.Thread)
open class Inlining {
    var start = 1000

    private inline fun call(function: (Int) -> Int) = function(2)

    @Benchmark
    fun direct() = start + 2

    @Benchmark
    fun lambdaOfNothing() = call { it + 1000 }

    @Benchmark
    fun lambdaOfVal(): Int {
        val base = start
        return call { it + base }
    }

    @Benchmark
    fun lambdaOfVar(): Int {
        var total = start
        return call {
            total += it
            total
        }
    }
}
