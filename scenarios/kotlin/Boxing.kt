package kotlin.indy

import org.openjdk.jmh.annotations.Benchmark
import org.openjdk.jmh.annotations.Scope
import org.openjdk.jmh.annotations.State

/**
 * Does a function type box its numbers?
 *
 * `(Int) -> Int` is `Function1<Integer, Integer>` on the JVM, so the argument and the result are boxed.
 * That is free from -128 to 127, where `Integer.valueOf` keeps the boxes. A `fun interface` declares its
 * own method, which takes and returns a plain `int`.
 */
@State(Scope.Thread)
open class Boxing {
    fun interface IntOperator {
        fun apply(x: Int): Int
    }

    var small = 4
    var large = 1000

    private val function: (Int) -> Int = { 10 * it + 2 }
    private val operator = IntOperator { 10 * it + 2 }

    @Benchmark
    fun funInterface() = operator.apply(large) % 10

    @Benchmark
    fun insideCache() = function(small) % 10

    @Benchmark
    fun resultOutsideCache() = function(10 * small) % 10

    @Benchmark
    fun bothOutsideCache() = function(large) % 10
}
