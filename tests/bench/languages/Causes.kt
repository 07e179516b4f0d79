package causes

import org.openjdk.jmh.annotations.Benchmark
import org.openjdk.jmh.annotations.Scope
import org.openjdk.jmh.annotations.State

private fun call(function: (Double) -> Double) = function(2.0)

private fun first(vararg numbers: Int) = numbers[0]

@State(Scope.Thread)
open class InKotlin {
    var thousand = 1000

    fun scale(x: Double) = x * thousand

    @Benchmark
    fun capturedVar(): Double {
        var total = 1.0 // ref
        return call { total += it; total } // closure
    }

    @Benchmark
    fun bound() = call(this::scale) // bound

    @Benchmark
    fun varargs() = first(thousand, 2) // varargs

    @Benchmark
    fun inlined() = (1..2).map { it } // inlined
}
