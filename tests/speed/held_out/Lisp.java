import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.function.Function;

/** An interpreter over untyped lists: type tests, string switches, environments and boxed numbers. */
public class Lisp {
    interface Procedure extends Function<List<Object>, Object> {}

    record Scope(Map<String, Object> names, Scope outer) {
        Object find(String name) {
            Object value = names.get(name);
            return value != null ? value : outer.find(name);
        }
    }

    static Object read(Scanner tokens) {
        if (tokens.hasNextLong()) return tokens.nextLong();
        String token = tokens.next();
        if (!token.equals("(")) return token;
        List<Object> list = new ArrayList<>();
        while (!tokens.hasNext("\\)")) list.add(read(tokens));
        tokens.next();
        return list;
    }

    static Object evaluate(Object form, Scope scope) {
        if (form instanceof String name) return scope.find(name);
        if (!(form instanceof List<?> list)) return form;
        switch (list.get(0) instanceof String keyword ? keyword : "") {
            case "if":
                return evaluate(list.get((Boolean) evaluate(list.get(1), scope) ? 2 : 3), scope);
            case "letrec":
                scope.names().put((String) list.get(1), evaluate(list.get(2), scope));
                return evaluate(list.get(3), scope);
            case "lambda":
                List<?> parameters = (List<?>) list.get(1);
                return (Procedure) values -> {
                    Map<String, Object> names = new HashMap<>();
                    for (int i = 0; i < values.size(); i++) names.put((String) parameters.get(i), values.get(i));
                    return evaluate(list.get(2), new Scope(names, scope));
                };
            default:
                List<Object> arguments = new ArrayList<>();
                for (Object argument : list.subList(1, list.size())) arguments.add(evaluate(argument, scope));
                return ((Procedure) evaluate(list.get(0), scope)).apply(arguments);
        }
    }

    public static void main(String[] args) throws Throwable {
        Map<String, Object> globals = new HashMap<>();
        globals.put("+", (Procedure) values -> (Long) values.get(0) + (Long) values.get(1));
        globals.put("<", (Procedure) values -> (Long) values.get(0) < (Long) values.get(1));
        String source = """
            (letrec paths
              (lambda (x y) (if (< x 1) 1 (if (< y 1) 1 (+ (paths (+ x -1) y) (paths x (+ y -1))))))
              (paths 7 7))""";
        Object program = read(new Scanner(source.replace("(", " ( ").replace(")", " ) ")));
        Timing.measure(() -> (Long) evaluate(program, new Scope(globals, null)));
    }
}
