/** Method selection among classes and default, private and static interface methods (JVMS 5.4.6). */
public class InterfaceDispatch {
    interface Named {
        default String name() { return "Named " + helper(); }
        private String helper() { return "privately"; }
        static String create() { return "static"; }
        @Override String toString();
    }

    interface Left extends Named { @Override default String name() { return "Left of " + Named.super.name(); } }
    interface Right extends Named {}
    interface Other { default String name() { return "Other"; } }
    interface Reabstracted extends Left { @Override String name(); }

    static class OnlyDefault implements Named { public String helper() { return "not selected"; } }
    static class Diamond implements Right, Left {}
    static class MoreSpecificLater extends OnlyDefault implements Left {}
    static class LessSpecificLater extends Diamond implements Named {}
    static class Unrelated { public String name() { return "a superclass"; } }
    static class ClassWins extends Unrelated implements Left {}
    static class SuperToDefault extends Diamond { @Override public String name() { return "via " + super.name(); } }

    static class Chooses implements Left, Other {
        @Override public String name() { return Left.super.name() + " and " + Other.super.name(); }
    }

    abstract static class Miranda implements Reabstracted { String twice() { return name() + name(); } }
    static class Concrete extends Miranda { @Override public String name() { return "Concrete"; } }

    interface Source<T> { T get(); }
    interface TextSource extends Source<String> { @Override default String get() { return "bridged"; } }

    public static void main(String[] args) {
        Named[] all = {
            new OnlyDefault(), new Diamond(), new MoreSpecificLater(), new LessSpecificLater(), new ClassWins(),
            new SuperToDefault(), new Chooses(), new Concrete()
        };
        for (int round = 0; round < 2; round++) {
            for (Named named : all) {
                System.out.println(named.name() + "; " + named.helper() + "; " + named.equals(all[1]) + "; "
                    + named.toString().startsWith(named.getClass().getName()));
            }
        }
        System.out.println(((OnlyDefault) all[2]).name() + "; " + ((Right) all[1]).name());
        System.out.println(((Other) all[6]).name() + "; " + ((Miranda) all[7]).twice() + "; " + Named.create());
        Source<?> source = new TextSource() {};
        System.out.println(source.get());
    }
}
