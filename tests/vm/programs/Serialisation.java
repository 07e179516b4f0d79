import java.io.*;
import java.util.*;
import java.util.function.IntSupplier;

/** Object streams: their bytes, default serial numbers, constructors that are skipped, records and lambdas. */
public class Serialisation {
    static class Plain {
        int origin = 7;
    }

    static class Node extends Plain implements Serializable {
        final double weight;
        transient int cache = 9;
        Node next = this;

        Node(double weight) {
            this.weight = weight;
            origin = 8;
        }

        public String toString() {
            return origin + " " + weight + " " + cache + " " + (next == this);
        }
    }

    static class Initialised implements Serializable {
        static final Object SHARED = new Object();
    }

    static class InheritsInitialiser extends Initialised {}

    record Range(int from, float[] steps) implements Serializable {
        public String toString() {
            return from + Arrays.toString(steps);
        }
    }

    static Object copy(Object original) throws Exception {
        var bytes = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(bytes)) {
            out.writeObject(original);
        }
        System.out.print(Arrays.hashCode(bytes.toByteArray()) + " ");
        return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    public static void main(String[] args) throws Exception {
        for (Class<?> type : List.of(Node.class, Initialised.class, InheritsInitialiser.class, int[].class)) {
            System.out.println(ObjectStreamClass.lookup(type));
        }
        System.out.println(copy(new Node(0.25)));
        System.out.println(copy(new Range(3, new float[] {1.5f, Float.NaN})));
        System.out.println(copy(new TreeMap<>(Map.of("a", List.of(1L, 'c'), "b", Thread.State.NEW))));
        int captured = args.length + 41;
        System.out.println(((IntSupplier) copy((IntSupplier & Serializable) () -> captured + 1)).getAsInt());
        try {
            copy(new Plain());
        } catch (NotSerializableException e) {
            System.out.println(e);
        }
    }
}
