import java.io.Serializable;

/** instanceof, checkcast and aastore agree over classes, interfaces, arrays and deep hierarchies. */
public class TypeChecks {
    interface Top {}
    interface Middle extends Top {}
    static class C1 {}
    static class C2 extends C1 implements Middle {}
    static class C3 extends C2 {}
    static class C4 extends C3 {}
    static class C5 extends C4 {}
    static class C6 extends C5 {}
    static class C7 extends C6 {}
    static class C8 extends C7 {}
    static class C9 extends C8 {}
    static class C10 extends C9 implements Cloneable {}
    static class Cousin extends C8 {}

    static Object cast(Object o, int target) {
        return switch (target) {
            case 0 -> (C2) o;
            case 1 -> (C9) o;
            case 2 -> (Top) o;
            case 3 -> (Cloneable) o;
            case 4 -> (Object[]) o;
            case 5 -> (Top[]) o;
            case 6 -> (int[]) o;
            default -> (Serializable[]) o;
        };
    }

    static void print(boolean... results) {
        StringBuilder line = new StringBuilder();
        for (boolean result : results) line.append(result ? 'T' : 'f');
        System.out.println(line);
    }

    public static void main(String[] args) {
        Object[] values = {
            null, new Object(), "s", new C1(), new C2(), new C9(), new C10(), new Cousin(), new int[0],
            new byte[0], new boolean[0], new int[0][], new Object[0], new String[0], new Middle[0], new C10[0],
            new C3[0][], new Object[0][]
        };
        for (Object o : values) {
            print(o instanceof Object, o instanceof C1, o instanceof C8, o instanceof C9, o instanceof C10,
                o instanceof Top, o instanceof Middle, o instanceof Cloneable, o instanceof Serializable,
                o instanceof int[], o instanceof byte[], o instanceof Object[], o instanceof Object[][],
                o instanceof Top[], o instanceof Top[][], o instanceof Cloneable[], o instanceof C9[]);

            boolean[] casts = new boolean[8];
            for (int target = 0; target < casts.length; target++) {
                try {
                    casts[target] = cast(o, target) == o;
                } catch (ClassCastException e) {
                    casts[target] = false;
                }
            }
            print(casts);

            Object[][] holders = {new Object[1], new Top[1], new C9[1], new Object[1][], new int[1][]};
            boolean[] stores = new boolean[holders.length];
            for (int i = 0; i < holders.length; i++) {
                try {
                    holders[i][0] = o;
                    stores[i] = true;
                } catch (ArrayStoreException e) {
                    stores[i] = holders[i][0] != null;
                }
            }
            print(stores);
        }
    }
}
