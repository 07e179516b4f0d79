import static org.objectweb.asm.Opcodes.*;

import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Each invokedynamic instruction links for itself, once; a linkage error is remembered. */
public class BootstrapMethods {
    static final Handle BOOTSTRAP = new Handle(H_INVOKESTATIC, "BootstrapMethods", "bootstrap",
        "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;"
            + "[Ljava/lang/Object;)Ljava/lang/Object;", false);
    static MutableCallSite mutable;

    static long twice(long value) { return value * 2; }
    static long negate(long value) { return -value; }

    static Object bootstrap(MethodHandles.Lookup lookup, String name, MethodType type, Object... arguments)
            throws Exception {
        System.out.println("bootstrap " + lookup + " " + name + type + " " + Arrays.toString(arguments));
        System.gc();
        var twice = lookup.findStatic(BootstrapMethods.class, "twice", type);
        return switch (name) {
            case "constant" -> new ConstantCallSite(twice);
            case "mutable" -> mutable = new MutableCallSite(twice);
            case "wrongType" -> new MutableCallSite(MethodType.methodType(void.class));
            case "notASite" -> "text";
            case "null" -> null;
            case "exception" -> throw new Exception("checked");
            default -> throw new AssertionError("an error is not wrapped");
        };
    }

    /** A method with two instructions that share a constant pool entry. */
    static Method generate(String name, Object... arguments) throws Exception {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(V17, ACC_PUBLIC, "Site_" + name, null, "java/lang/Object", null);
        MethodVisitor code = writer.visitMethod(ACC_PUBLIC | ACC_STATIC, "run", "(J)J", null, null);
        code.visitVarInsn(LLOAD, 0);
        for (int i = 0; i < 2; i++) code.visitInvokeDynamicInsn(name, "(J)J", BOOTSTRAP, arguments);
        code.visitInsn(LRETURN);
        code.visitMaxs(0, 0);
        return MethodHandles.lookup().defineClass(writer.toByteArray()).getMethod("run", long.class);
    }

    static void callTwice(Method method) throws Exception {
        for (int i = 0; i < 2; i++) {
            try {
                System.out.println(method.invoke(null, 1L << 40));
            } catch (InvocationTargetException e) {
                Throwable error = e.getCause(), cause = error.getCause();
                System.out.println(error.getClass() + (i == 0 && cause != null ? " from " + cause.getClass() : ""));
            }
        }
    }

    public static void main(String[] args) throws Exception {
        callTwice(generate(
            "constant", 1, 2L, 3f, 4d, "five", Type.getType("[I"), Type.getMethodType("()V"), BOOTSTRAP));
        Method relinked = generate("mutable", "one");
        callTwice(relinked);
        mutable.setTarget(MethodHandles.lookup().findStatic(BootstrapMethods.class, "negate", mutable.type()));
        callTwice(relinked);
        for (String name : new String[] {"wrongType", "notASite", "null", "exception", "error"}) {
            callTwice(generate(name));
        }
        callTwice(generate("badArgument", Type.getObjectType("Absent")));
    }
}
