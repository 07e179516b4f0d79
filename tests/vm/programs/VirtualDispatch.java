/** Overriding, super calls and bridges, at sites that see one receiver class, then many. */
public class VirtualDispatch {
    abstract static class Animal {
        abstract int legs();
        Object self() { return "animal"; }
        private String secret() { return "animal's secret"; }
        String tell() { return secret(); }
        static String kind() { return "static animal"; }
        int weight() { return 1; }
    }

    static class Dog extends Animal {
        @Override int legs() { return 4; }
        @Override String self() { return "dog, " + super.self(); }
        String secret() { return "dog's secret"; }
        static String kind() { return "static dog"; }
    }

    static class Hound extends Dog {}

    static final class Beagle extends Hound {
        @Override String self() { return "beagle, " + super.self(); }
        @Override int legs() { return super.legs() - 1; }
    }

    static class Bird extends Animal {
        @Override int legs() { return 2; }
    }

    /** Loaded only once weight() is hot and has never been overridden. */
    static class Whale extends Animal {
        static Animal make() { return new Whale(); }
        @Override int legs() { return 0; }
        @Override int weight() { return 1000; }
    }

    static int measure(Animal animal) {
        return animal.legs() + animal.weight();
    }

    public static void main(String[] args) throws Exception {
        Animal[] animals = {new Dog(), new Hound(), new Beagle(), new Bird()};
        for (Animal animal : animals) System.out.println(animal.self() + "; " + animal.tell());
        Animal dog = animals[0];
        System.out.println(dog.secret() + "; " + ((Dog) dog).secret() + "; " + dog.kind() + "; " + Hound.kind());

        for (int kinds = 1; kinds <= animals.length; kinds++) {
            int total = 0;
            for (int i = 0; i < 5000; i++) total += measure(animals[i % kinds]);
            System.out.println(total);
        }
        int total = 0;
        for (int i = 0; i < 6000; i++) {
            total += dog.weight();
            if (i == 5000) dog = Whale.make();
        }
        System.out.println(total + " " + measure(dog));
        try {
            measure(null);
        } catch (NullPointerException e) {
            System.out.println(e.getStackTrace()[0]);
        }
        Object array = new int[0];
        System.out.println(array.equals(array) + " " + (array.hashCode() == System.identityHashCode(array)));
    }
}
