import java.util.ArrayList;

/** Traces name every frame and line, skip the throwable's own construction and stop at 1,024 frames. */
public class StackTraces {
    static class Custom extends RuntimeException {
        final Throwable madeInside = new Throwable("made in a throwable's constructor");

        Custom(Throwable cause) {
            super("custom", cause);
        }

        @Override
        public Throwable fillInStackTrace() {
            return super.fillInStackTrace();
        }
    }

    static class Traceless extends RuntimeException {
        Traceless() {
            super("traceless", null, false, false);
        }
    }

    static class Initialised {
        static final Throwable WHERE = new Throwable("in an initialiser");
        final Throwable where = new Throwable("in a constructor");
    }

    static int tiny(int[] data, int index) {
        return data[index];
    }

    static int small(int[] data, int index) {
        return tiny(data, index)
            + tiny(data, index + 1);
    }

    static Throwable deep(int depth) {
        return depth == 0 ? new Throwable() : deep(depth - 1);
    }

    public static void main(String[] args) {
        try {
            // Hot enough to be inlined by the time it throws.
            int[] data = new int[5000];
            for (int i = 0; ; i++) small(data, i);
        } catch (RuntimeException e) {
            Custom custom = new Custom(e);
            custom.addSuppressed(new Traceless());
            custom.printStackTrace(System.out);
            custom.madeInside.printStackTrace(System.out);
        }
        new Initialised().where.printStackTrace(System.out);
        Initialised.WHERE.printStackTrace(System.out);
        try {
            new ArrayList<String>().iterator().next();
        } catch (RuntimeException e) {
            e.printStackTrace(System.out);
        }
        try {
            System.arraycopy(args, 0, args, 0, 1);
        } catch (RuntimeException e) {
            StackTraceElement top = e.getStackTrace()[0];
            System.out.println(top + " " + top.isNativeMethod() + " " + top.getLineNumber());
        }
        Throwable old = deep(5);
        System.gc();
        System.out.println(old.getStackTrace().length + " " + old.fillInStackTrace().getStackTrace().length);
        System.out.println(deep(2000).getStackTrace().length);
        for (StackTraceElement frame : Thread.currentThread().getStackTrace()) {
            System.out.println(frame.getClassLoaderName() + " " + frame.getModuleName() + " " + frame.getFileName()
                + " " + frame.getMethodName() + " " + frame.getLineNumber());
        }
    }
}
