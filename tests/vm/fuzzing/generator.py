"""Writes random Java programs that are valid, end, and print a digest of all that they compute."""

TYPES = ("int", "long", "float", "double")
NARROW = {"int": ("byte", "short", "char")}
LITERALS = {
    "int": ["0", "1", "-1", "2", "7", "31", "32", "255", "65536", "Integer.MIN_VALUE", "Integer.MAX_VALUE"],
    "long": ["0L", "1L", "-1L", "63L", "64L", "(1L << 32)", "Long.MIN_VALUE", "Long.MAX_VALUE"],
    "float": ["0f", "-0f", "1f", "2f", "0.1f", "3e9f", "Float.NaN", "Float.MAX_VALUE"],
    "double": ["0.0", "-0.0", "1.0", "-2.5", "1e19", "1e-320", "Double.NaN", "Double.NEGATIVE_INFINITY"],
}
METHODS, VARIABLES = 5, 2
PARAMETERS = ", ".join(f"{type_} {type_}0" for type_ in TYPES)
TEMPLATE = """
class {name} implements Runnable {{
    interface Step {{ long take(int i, double d); }}
    static class Turned extends {name} {{
        long turn(long value) {{ return ~super.turn(value) + intField; }}
    }}

    static long digest, fuel;
    static void note(long value) {{ digest = digest * 1000003 + value; }}
    static void note(double value) {{ note(Double.doubleToLongBits(value)); }}
    static boolean more() {{ return fuel-- > 0; }}
    long turn(long value) {{ return value + longField; }}

    {name} other = this;
    byte byteField; short shortField; char charField;
    byte[] bytes = new byte[4]; short[] shorts = new short[4]; char[] chars = new char[4];
{members}
    public void run() {{
        {name}[] objects = {{this, new Turned(), this, null}};
        for (int round = 0; round < 24; round++) {{
            fuel = 40;
            other = objects[round / 4 % 4];
            try {{
                note(method0(round - 3, digest, round / 3f, -round));
            }} catch (RuntimeException e) {{
                note(e.getClass().getName().hashCode());
            }}
            System.out.println("{name} " + round + " " + digest);
        }}
    }}
}}
"""


def program(random, classes):
    names = [f"Random{number}" for number in range(classes)]
    runs = "".join(f"new {name}().run(); " for name in names)
    main = f"public class Main {{ public static void main(String[] args) {{ {runs}}} }}"
    return main + "".join(Writer(random).write(name) for name in names)


class Writer:
    def __init__(self, random):
        self.random, self.pick = random, random.choice
        self.results = [self.pick(TYPES) for _ in range(METHODS)]
        self.method = self.names = 0

    def write(self, name):
        members = [f"{t} {t}Field; static {t} {t}Static; {t}[] {t}s = new {t}[4];" for t in TYPES]
        for number, result in enumerate(self.results):
            self.method = number
            variables = "".join(f"{t} {t}1 = {self.pick(LITERALS[t])}; " for t in TYPES)
            modifier = self.pick(["", "private", "final", "synchronized"])
            body = self.block(3 if self.method < 3 else 1, False)
            members.append(f"{modifier} {result} method{self.method}({PARAMETERS}) {{ {variables}")
            members.append(f"{body} return {self.value(result, 2)}; }}")
        return TEMPLATE.format(name=name, members="\n".join(members))

    def fresh(self):
        self.names += 1
        return f"v{self.names}"

    def place(self, type_, depth):
        """Something to assign to. A few array indices are out of bounds."""
        stored = self.pick([type_, type_, *NARROW.get(type_, ())])
        match self.random.randrange(8):
            case 0:
                return f"{self.pick(['this', 'this', 'other'])}.{stored}Field"
            case 1:
                return f"{type_}Static"
            case 2:
                return f"{stored}s[{self.value('int', depth - 1)} & {self.pick([3] * 9 + [4])}]"
        return f"{type_}{self.random.randrange(VARIABLES)}"

    def operator(self, type_):
        shared = ["+", "-", "*", "+", "-", "*", "/", "%"]
        return self.pick(shared + ["&", "|", "^", "<<", ">>", ">>>"] * 2 * (type_ in ("int", "long")))

    def value(self, type_, depth):
        def operand(of=type_):
            return self.value(of, depth - 1)

        match self.random.randrange(13) if depth > 0 else self.pick([0, 1, 1]):
            case 0:
                return self.pick(LITERALS[type_])
            case 1 | 2:
                return self.place(type_, depth)
            case 3:
                return (
                    f"(({type_}) ({self.pick([type_, *NARROW.get(type_, ())])}) {operand(self.pick(TYPES))})"
                )
            case 4:
                return f"({self.condition(depth - 1)} ? {operand()} : - {operand()})"
            case 5:
                return f"({self.place(type_, depth)} {self.operator(type_)}= {operand()})"
            case 6:
                return self.pick(["({}++)", "(--{})"]).format(self.place(type_, depth))
            case 7 if self.method + 1 < METHODS:
                callee = self.random.randrange(self.method + 1, METHODS)
                arguments = ", ".join(self.value(each, depth - 2) for each in TYPES)
                return f"(more() ? ({type_}) method{callee}({arguments}) : {operand()})"
            case 8:
                return f"(({type_}) other.turn({operand('long')}))"
            case 9:
                first, rest = f"case 0, 2 -> {operand()};", f"default -> {operand()};"
                return f"(switch ({operand('int')} & 3) {{ {first} {rest} }})"
        return f"({operand()} {self.operator(type_)} {operand()})"

    def condition(self, depth):
        if depth > 0 and self.random.random() < 0.3:
            return (
                f"(!{self.condition(depth - 1)} {self.pick(['&&', '||', '^'])} {self.condition(depth - 1)})"
            )
        type_, comparison = self.pick(TYPES), self.pick(["<", "<=", "==", "!=", ">", ">="])
        return f"({self.value(type_, depth)} {comparison} {self.value(type_, depth)})"

    def block(self, depth, in_loop):
        return (
            "{\n" + "\n".join(self.statement(depth, in_loop) for _ in range(self.random.randint(1, 4))) + "}"
        )

    def statement(self, depth, in_loop):
        def inner(looping=in_loop):
            return self.block(depth - 1, looping)

        type_, name = self.pick(TYPES), self.fresh()
        match self.random.randrange(12 if depth > 0 else 5):
            case 0 | 1:
                return f"note({self.value(type_, 3)});"
            case 2:
                exits = [
                    f"return {self.value(self.results[self.method], 1)}",
                    "throw new IllegalStateException()",
                ]
                exits += ["break", "continue"] * 2 * in_loop
                return f"if ({self.condition(1)} && fuel < 30) {self.pick(exits)};"
            case 5:
                return f"if ({self.condition(2)}) {inner()} else {inner()}"
            case 6:
                header = f"for (int {name} = 0; {name} < 5 && more(); {name}++)"
                return f"{header} {{ int1 += {name}; {inner(True)} }}"
            case 7:
                scale = self.pick([1, 1000])
                keys = self.random.sample(range(-2, 6), 3)
                cases = "".join(f"case {key * scale}: {inner()} {self.pick(['break;', ''])}" for key in keys)
                return f"switch ({self.value('int', 2)} % 6 * {scale}) {{ {cases} default: {inner()} }}"
            case 8:
                caught = self.pick(["ArithmeticException", "RuntimeException"])
                return f"try {inner()} catch ({caught} {name}) {inner()}"
            case 9:
                return f"try {inner()} finally {self.block(0, in_loop)}"
            case 10:
                return f"synchronized (other) {inner()}"
            case 11:
                step = f"(Step) (i, d) -> (long) (i {self.operator('double')} {name} * d) + {type_}s.length"
                call = f"({step}).take({self.value('int', 1)}, {self.value('double', 1)})"
                return f"{{ {type_} {name} = {self.value(type_, 2)}; note({call}); }}"
        return f"{self.place(type_, 2)} {self.operator(type_)}= {self.value(type_, 3)};"
