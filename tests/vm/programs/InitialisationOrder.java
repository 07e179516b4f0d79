/** What initialises a class or an interface, what does not, and in which order (JVMS 5.5). */
public class InitialisationOrder {
    static int log(String event) {
        System.out.println(event);
        return event.length();
    }

    interface Plain { int PLAIN = log("Plain"); }
    interface Root { int ROOT = log("Root"); default void root() {} }
    interface Bridge extends Root { int BRIDGE = log("Bridge"); }
    interface Leaf extends Bridge { int LEAF = log("Leaf"); default void leaf() {} }
    interface Parent { int PARENT = log("Parent"); default void parent() {} }
    interface Child extends Parent { int CHILD = log("Child"); static void call() {} }

    static class Base {
        static { log("Base"); }
        int size = log("Base field");

        Base() { log("Base sees " + describe()); }
        String describe() { return "base"; }
    }

    static class Derived extends Base implements Plain, Leaf {
        static { log("Derived"); }
        int own = log("Derived field");

        Derived(int argument) { log("Derived sees " + describe()); }
        @Override String describe() { return "own=" + own; }
    }

    static class Owner {
        static int inherited = log("Owner");
    }

    static class Heir extends Owner {
        static final String CONSTANT = "constant";
        static { log("Heir"); }
    }

    static class Written { static int value = log("Written"); }
    static class Called { static { log("Called"); } static void call(int argument) {} }
    static class Named { static { log("Named"); } }

    static class Ping {
        static int before = 1;
        static int seen = Pong.seen + 10;
        static int after = 2;
    }

    static class Pong {
        static int seen = Ping.before * 100 + Ping.after;
    }

    static class Singleton {
        static final Singleton INSTANCE = new Singleton();
        static int late = 5;
        final int copy = late;
    }

    public static void main(String[] args) throws Exception {
        Object unrelated = new Heir[1];
        log(Heir.CONSTANT + " " + Heir.class.getName() + " " + (unrelated instanceof Heir));
        log("inherited " + Heir.inherited);
        new Derived(log("argument of new"));
        log("plain " + Derived.PLAIN);
        Child.call();
        Written.value = log("right-hand side");
        log("written " + Written.value);
        Called.call(log("argument of call"));
        Class.forName("InitialisationOrder$Named", false, InitialisationOrder.class.getClassLoader());
        Class.forName("[LInitialisationOrder$Named;");
        log("loaded");
        Class.forName("InitialisationOrder$Named");
        log(Ping.seen + " " + Pong.seen + " " + Singleton.INSTANCE.copy + " " + new Singleton().copy);
    }
}
