@file:JvmName("KotlinMaze")

// A breadth-first search with sealed types, operators and a suspending sequence builder.

private data class Point(val x: Int, val y: Int) {
    operator fun plus(other: Point) = Point(x + other.x, y + other.y)
}

private sealed interface Cell
private object Wall : Cell
private class Floor(val coins: Int) : Cell

private const val SIDE = 70
private val steps = listOf(Point(1, 0), Point(0, 1), Point(-1, 0), Point(0, -1))

private fun cellAt(p: Point): Cell =
    if (p.x !in 0 until SIDE || p.y !in 0 until SIDE || (p.x * 7 + p.y * 13) % 11 == 3) Wall else Floor(p.x xor p.y)

private fun explore(start: Point) = sequence {
    val distances = hashMapOf(start to 0)
    val frontier = ArrayDeque(listOf(start))
    while (frontier.isNotEmpty()) {
        val here = frontier.removeFirst()
        yield(here to distances.getValue(here))
        steps.map { here + it }.filter { cellAt(it) is Floor && it !in distances }.forEach {
            distances[it] = distances.getValue(here) + 1
            frontier += it
        }
    }
}

fun main() = Timing.measure {
    explore(Point(0, 0)).sumOf { (point, distance) ->
        when (val cell = cellAt(point)) {
            is Floor -> cell.coins.toLong() * distance
            Wall -> 0L
        }
    }
}
