package kotlin.indy

import org.openjdk.jmh.annotations.Benchmark
import org.openjdk.jmh.annotations.Scope
import org.openjdk.jmh.annotations.State

/**
 * What does a Kotlin lambda allocate for what it captures?
 *
 * One that captures nothing is made once. A `val` is copied into a new closure. A `var` can be assigned
 * from both sides, so it moves into a `Ref.IntRef`, a second object. An anonymous function is the same
 * thing in other syntax.
 *
 * A lambda compiled to a class extends `kotlin.jvm.internal.Lambda`, and inherits a field for its arity
 * that one made by invokedynamic does without.
 */
@State(Scope.Thread)
open class Capturing {
    var start = 40

    private fun call(function: (Int) -> Int) = function(2)

    @Benchmark
    fun direct() = start + 2

    @Benchmark
    fun lambdaOfNothing() = call { it + 40 }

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

    @Benchmark
    fun anonymousFunctionOfVal(): Int {
        val base = start
        return call(fun(x) = x + base)
    }
}
