import static org.objectweb.asm.Opcodes.*;

import java.lang.reflect.InvocationTargetException;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;

/** Overriding across packages, and selection in hierarchies that changed after compilation (JVMS 5.4.5, 5.4.6). */
public class MethodSelection extends ClassLoader {
    static final String OBJECT = "java/lang/Object", RETURNS_TEXT = "()Ljava/lang/String;";
    static final int NO_METHOD = -1, INTERFACE = ACC_INTERFACE | ACC_ABSTRACT;
    int callers;

    MethodSelection() {
        super(null);
    }

    Class<?> define(ClassWriter writer) {
        byte[] bytes = writer.toByteArray();
        return defineClass(null, bytes, 0, bytes.length);
    }

    /** Declares a type whose method `who`, if it has one, returns the type's name. */
    void declare(int kind, String name, int methodAccess, String parent, String... interfaces) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(V17, ACC_PUBLIC | kind, name, null, parent, interfaces);
        if (kind != INTERFACE) {
            MethodVisitor code = writer.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null);
            code.visitVarInsn(ALOAD, 0);
            code.visitMethodInsn(INVOKESPECIAL, parent, "<init>", "()V", false);
            code.visitInsn(RETURN);
            code.visitMaxs(0, 0);
        }
        if (methodAccess != NO_METHOD) {
            MethodVisitor code = writer.visitMethod(methodAccess, "who", RETURNS_TEXT, null, null);
            if ((methodAccess & ACC_ABSTRACT) == 0) {
                code.visitLdcInsn(name);
                code.visitInsn(ARETURN);
                code.visitMaxs(0, 0);
            }
        }
        define(writer);
    }

    /** Calls `owner.who` on each receiver, from the owner's package. */
    void call(int opcode, String owner, String... receivers) throws Exception {
        for (String receiver : receivers) {
            ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            writer.visit(V17, ACC_PUBLIC, owner + "Caller" + callers++, null, OBJECT, null);
            MethodVisitor code = writer.visitMethod(ACC_PUBLIC | ACC_STATIC, "run", RETURNS_TEXT, null, null);
            code.visitTypeInsn(NEW, receiver);
            code.visitInsn(DUP);
            code.visitMethodInsn(INVOKESPECIAL, receiver, "<init>", "()V", false);
            code.visitMethodInsn(opcode, owner, "who", RETURNS_TEXT, opcode == INVOKEINTERFACE);
            code.visitInsn(ARETURN);
            code.visitMaxs(0, 0);
            System.out.print(owner + " on " + receiver + ": ");
            try {
                System.out.println(define(writer).getMethod("run").invoke(null));
            } catch (InvocationTargetException e) {
                // Before JDK 25, HotSpot reports this conflict with the subclass AbstractMethodError.
                boolean varies = opcode == INVOKEINTERFACE && receiver.equals("Conflict");
                System.out.println(varies ? e.getCause() instanceof IncompatibleClassChangeError : e.getCause().getClass());
            }
        }
    }

    void packages() throws Exception {
        declare(0, "a/Base", 0, OBJECT);
        declare(0, "b/Foreign", 0, "a/Base");
        declare(0, "a/Home", 0, "b/Foreign");
        declare(0, "a/Both", ACC_PUBLIC, "a/Base");
        declare(0, "b/Transitive", ACC_PUBLIC, "a/Both");
        declare(0, "b/Public", ACC_PUBLIC, "a/Base");
        declare(0, "a/OverridesTwo", ACC_PUBLIC, "b/Public");
        declare(0, "a/Private", ACC_PRIVATE, "a/Base");
        declare(0, "a/Static", ACC_STATIC, "a/Base");
        call(INVOKEVIRTUAL, "a/Base", "b/Foreign", "a/Home", "b/Transitive", "b/Public", "a/OverridesTwo");
        call(INVOKEVIRTUAL, "a/Base", "a/Private", "a/Static");
        call(INVOKEVIRTUAL, "b/Foreign", "a/Home");
        call(INVOKEVIRTUAL, "b/Public", "a/OverridesTwo");
    }

    void interfaces() throws Exception {
        declare(INTERFACE, "Abstract", ACC_PUBLIC | ACC_ABSTRACT, OBJECT);
        declare(INTERFACE, "Left", ACC_PUBLIC, OBJECT);
        declare(INTERFACE, "Right", ACC_PUBLIC, OBJECT);
        declare(INTERFACE, "Erased", ACC_PUBLIC | ACC_ABSTRACT, OBJECT, "Left");
        declare(0, "Lacking", NO_METHOD, OBJECT, "Abstract");
        declare(0, "Rescued", NO_METHOD, "Lacking", "Left");
        declare(0, "NotPublic", ACC_PROTECTED, OBJECT, "Abstract");
        declare(0, "Conflict", NO_METHOD, OBJECT, "Left", "Right");
        declare(0, "Reabstracted", NO_METHOD, OBJECT, "Left", "Erased");
        declare(ACC_ABSTRACT, "Partial", ACC_PUBLIC | ACC_ABSTRACT, OBJECT, "Left");
        declare(0, "Unfinished", NO_METHOD, "Partial");
        call(INVOKEINTERFACE, "Abstract", "Lacking", "Rescued", "NotPublic");
        call(INVOKEINTERFACE, "Left", "Conflict", "Reabstracted", "Unfinished");
        call(INVOKEVIRTUAL, "Lacking", "Lacking", "Rescued");
        call(INVOKEVIRTUAL, "Conflict", "Conflict");
        call(INVOKEVIRTUAL, "Partial", "Unfinished");
    }

    public static void main(String[] args) throws Exception {
        new MethodSelection().packages();
        new MethodSelection().interfaces();
    }
}
