package closures;

import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;

/** Not benchmarks: the claims read what these methods return, and how javac compiled them. */
public class Anatomy {
    int offset = 1;

    static IntUnaryOperator usesLocals(int factor, long limit) {
        return x -> (int) Math.min(factor * x, limit);
    }

    IntUnaryOperator usesThis() {
        return x -> x + offset;
    }

    String thisInAnonymousClass() {
        Supplier<Object> closure = new Supplier<>() {
            @Override
            public Object get() {
                return this;
            }
        };
        return nameOfThis(closure);
    }

    String thisInLambda() {
        return nameOfThis(() -> this);
    }

    private String nameOfThis(Supplier<Object> closure) {
        Object self = closure.get();
        return self == closure ? "the closure" : self == this ? "the enclosing object" : "something else";
    }

    List<Class<?>> fieldsOfLambda() {
        Field[] fields = usesLocals(2, 100).getClass().getDeclaredFields();
        return Arrays.stream(fields).<Class<?>>map(Field::getType).toList();
    }

    boolean evaluationsShareClass() {
        return usesLocals(2, 100).getClass() == usesLocals(3, 200).getClass();
    }

    /** The frame that a stack trace shows under the body's. The spun class's {@code get} is between them. */
    String callerOfLambdaBody() {
        Supplier<String> caller = () -> new Throwable().getStackTrace()[1].getMethodName();
        return caller.get();
    }
}
