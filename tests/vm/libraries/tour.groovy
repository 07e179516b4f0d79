import groovy.transform.*

@Canonical class Person { String name; int age }
trait Greets { def greet() { "hello $name" } }
@CompileStatic int fib(int n) { n < 2 ? n : fib(n - 1) + fib(n - 2) }

def people = (1..50).collect { new Person("p$it", it * 7 % 13) }
println people.groupBy { it.age % 3 }.collectEntries { age, group -> [age, group*.name.take(3)] }
println((people[0] as Greets).greet())

def factorial
factorial = { n, product = 1G -> n < 2 ? product : factorial.trampoline(n - 1, product * n) }.trampoline()
println([factorial(30), fib(20), (0..<200000).sum { it * 2L }])

String.metaClass.shout = { -> delegate.toUpperCase() }
Thread.start { println 'quiet'.shout() }.join()
println new GroovyShell().evaluate('[1, 2, 3].inject { a, b -> a * b }')
try {
    assert people[0].age + 1 == 3
} catch (AssertionError e) {
    println e.message
}
