package dispatch;

/** Calls one method of one class. {@link Generate} writes a subclass for each {@code lessThan}. */
abstract class Invoker {
    abstract boolean invoke(Object receiver, Object argument);

    static String className(Class<?> owner, String method) {
        // Not +, which would link an invokedynamic site and add that to the cold counts.
        return owner.getName().concat("$").concat(method);
    }

    static Invoker load(Class<?> owner, String method) {
        try {
            return (Invoker) Class.forName(className(owner, method)).getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("no invoker: run dispatch.Generate after javac", e);
        }
    }
}
