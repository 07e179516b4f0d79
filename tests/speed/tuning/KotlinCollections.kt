@file:JvmName("KotlinCollections")

// Sequences, data classes and the collection operators.

private data class Reading(val sensor: Int, val hour: Int, val value: Long)

private fun readings(count: Int) =
    generateSequence(7L) { (it * 1103515245 + 12345) % 1_000_003 }
        .take(count)
        .mapIndexed { index, value -> Reading(index % 41, index % 24, value) }

private fun summarise(): Long {
    val bySensor = readings(12_000).filter { it.value % 5 != 0L }.groupBy { it.sensor }
    val peaks = bySensor.mapValues { (_, all) -> all.windowed(3) { w -> w.sumOf { it.value } }.max() }
    val busyHours = bySensor.values.flatten().map { it.copy(value = it.value / 100_000) }.distinct()
    return peaks.entries.sortedBy { it.value }.fold(busyHours.size.toLong()) { sum, (sensor, peak) ->
        sum * 31 + sensor + peak
    }
}

fun main() = Timing.measure(::summarise)
