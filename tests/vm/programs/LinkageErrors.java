import static org.objectweb.asm.Opcodes.*;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationTargetException;
import java.util.function.Consumer;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/** A reference that cannot be resolved throws when its instruction runs: not sooner, and every time. */
public class LinkageErrors {
    static final String SELF = "LinkageErrors";
    static final int FINAL = Integer.parseInt("1");
    static int shared;
    private static int secret;
    int own;

    static void staticMethod() {}
    void instanceMethod() {}
    private static void secretMethod() {}
    static native void unbound();

    static int classes;

    /** The body finds an instance of this class on the stack. */
    static void attempt(String title, Consumer<MethodVisitor> body) throws Exception {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
        writer.visit(V17, ACC_PUBLIC, "Broken" + classes++, null, "java/lang/Object", null);
        MethodVisitor code = writer.visitMethod(ACC_PUBLIC | ACC_STATIC, "run", "(L" + SELF + ";)V", null, null);
        Label skip = new Label();
        code.visitVarInsn(ALOAD, 0);
        code.visitJumpInsn(IFNULL, skip);
        code.visitVarInsn(ALOAD, 0);
        body.accept(code);
        code.visitInsn(RETURN);
        code.visitLabel(skip);
        code.visitInsn(RETURN);
        code.visitMaxs(0, 0);
        var run = MethodHandles.lookup().defineClass(writer.toByteArray()).getMethod("run", LinkageErrors.class);
        StringBuilder line = new StringBuilder(title + ":");
        for (Object argument : new Object[] {null, new LinkageErrors(), new LinkageErrors()}) {
            try {
                run.invoke(null, argument);
                line.append(" ran");
            } catch (InvocationTargetException e) {
                // HotSpot words a plain IncompatibleClassChangeError by the instruction, and we do not.
                Throwable error = e.getCause();
                String text = error.toString().replaceAll(" @0x\\w+", "");
                line.append(' ').append(error.getClass() == IncompatibleClassChangeError.class ? "incompatible" : text);
            }
        }
        System.out.println(line);
    }

    static void field(int opcode, String owner, String name, String descriptor) throws Exception {
        attempt(opcode + " " + owner + "." + name, code -> {
            if (opcode == PUTSTATIC) code.visitInsn(ICONST_0);
            code.visitFieldInsn(opcode, owner, name, descriptor);
        });
    }

    static void method(int opcode, String owner, String name, boolean isInterface) throws Exception {
        attempt(opcode + " " + owner + "." + name,
            code -> code.visitMethodInsn(opcode, owner, name, "()V", isInterface));
    }

    static void type(int opcode, String name) throws Exception {
        attempt(opcode + " " + name, code -> code.visitTypeInsn(opcode, name));
    }

    public static void main(String[] args) throws Exception {
        field(GETFIELD, SELF, "absent", "I");
        field(GETFIELD, SELF, "own", "J");
        field(GETFIELD, SELF, "shared", "I");
        field(GETSTATIC, SELF, "own", "I");
        field(GETSTATIC, SELF, "secret", "I");
        field(PUTSTATIC, SELF, "FINAL", "I");
        field(GETSTATIC, "Absent", "field", "I");
        field(GETSTATIC, "java/lang/String", "COMPACT_STRINGS", "Z");

        method(INVOKEVIRTUAL, SELF, "absent", false);
        method(INVOKEVIRTUAL, SELF, "staticMethod", false);
        method(INVOKESTATIC, SELF, "instanceMethod", false);
        method(INVOKESTATIC, SELF, "secretMethod", false);
        method(INVOKESTATIC, SELF, "staticMethod", true);
        method(INVOKESTATIC, SELF, "unbound", false);
        method(INVOKEINTERFACE, SELF, "instanceMethod", true);
        method(INVOKEVIRTUAL, "java/lang/Runnable", "run", false);
        method(INVOKEINTERFACE, "java/lang/Runnable", "run", true);

        type(NEW, "Absent");
        type(NEW, "java/lang/Number");
        type(NEW, "java/lang/Runnable");
        type(NEW, "java/lang/StringLatin1");
        type(NEW, "jdk/internal/misc/VM");
        type(INSTANCEOF, "Absent");
        type(CHECKCAST, "[Ljava/lang/StringLatin1;");
        attempt("null needs no class", code -> {
            code.visitInsn(ACONST_NULL);
            code.visitTypeInsn(CHECKCAST, "Absent");
            code.visitTypeInsn(INSTANCEOF, "Absent");
        });
    }
}
