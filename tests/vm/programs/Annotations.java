import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;

/** Annotations of every kind of element, in every place that reflection reads them from. */
public class Annotations {
    @Retention(RetentionPolicy.RUNTIME)
    @Inherited
    @interface Everything {
        boolean flag() default true;
        byte small() default -1;
        char letter() default 'x';
        long large() default Long.MIN_VALUE;
        float single() default 0.1f;
        double[] doubles() default {Double.NaN, -0.0};
        String text() default "nul \0 and \ud83d\ude00";
        Class<?> type() default int[].class;
        ElementType constant() default ElementType.FIELD;
        Tag nested() default @Tag(0);
    }

    @Retention(RetentionPolicy.RUNTIME)
    @Repeatable(Tags.class)
    @interface Tag { int value(); }

    @Retention(RetentionPolicy.RUNTIME)
    @interface Tags { Tag[] value(); }

    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    @interface Use { String value(); }

    @interface Invisible {}

    @Everything(large = 5, type = void.class)
    @Invisible
    static class Parent {}

    @Tag(1)
    @Tag(2)
    static class Child extends @Use("super") Parent {
        @Tag(3) List<@Use("element") String> field;

        @Tag(4) Child(@Tag(5) int first, int second) {}
        @Tag(6) @Use("result") int method(long first, @Tag(7) @Use("parameter") String second) { return 0; }
    }

    record Pair(@Tag(8) int left, @Use("component") String right) {}

    static void print(Object... items) {
        System.out.println(Arrays.deepToString(items));
    }

    public static void main(String[] args) throws Exception {
        Everything inherited = Child.class.getAnnotation(Everything.class);
        Method[] elements = Everything.class.getDeclaredMethods();
        Arrays.sort(elements, Comparator.comparing(Method::getName));
        for (Method element : elements) {
            if (element.getReturnType() != String.class) print(element.getName(), element.invoke(inherited), element.getDefaultValue());
        }
        print(inherited.text().chars().toArray(), Parent.class.getAnnotations().length);
        print(Child.class.getAnnotationsByType(Tag.class), Child.class.getAnnotatedSuperclass());
        Field field = Child.class.getDeclaredField("field");
        print(field.getAnnotations(), field.getAnnotatedType());
        for (Executable executable : List.of(Child.class.getDeclaredConstructors()[0], Child.class.getDeclaredMethods()[0])) {
            print(executable.getAnnotations(), executable.getParameterAnnotations());
            print(executable.getAnnotatedReturnType(), executable.getAnnotatedParameterTypes());
        }
        for (RecordComponent component : Pair.class.getRecordComponents()) print(component.getAnnotations(), component.getAnnotatedType());
        print(Runnable.class.getAnnotations(), int[].class.getAnnotations());
    }
}
