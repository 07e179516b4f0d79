import static org.objectweb.asm.Opcodes.*;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationTargetException;
import java.util.function.Consumer;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/** Valid code of shapes that javac never emits, and other compilers do. */
public class UnusualControlFlow {
    static final String TEXT = "java/lang/StringBuilder";
    static int classes;

    /** Runs the body, which leaves an int on the stack, with several arguments in local 0. */
    static void run(String title, Consumer<MethodVisitor> body) throws Exception {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(V1_5, ACC_PUBLIC, "Unusual" + classes++, null, "java/lang/Object", null);
        MethodVisitor code = writer.visitMethod(ACC_PUBLIC | ACC_STATIC, "run", "(I)I", null, null);
        body.accept(code);
        code.visitInsn(IRETURN);
        code.visitMaxs(0, 0);
        var method = MethodHandles.lookup().defineClass(writer.toByteArray()).getMethod("run", int.class);
        for (int argument : new int[] {-3, 0, 4}) {
            try {
                System.out.println(title + ": " + method.invoke(null, argument));
            } catch (InvocationTargetException e) {
                System.out.println(title + ": " + e.getCause().getClass());
            }
        }
    }

    static void emit(MethodVisitor code, int... opcodes) {
        for (int opcode : opcodes) code.visitInsn(opcode);
    }

    public static void main(String[] args) throws Exception {
        run("a loop with two entries and its sum on the stack", code -> {
            Label first = new Label(), second = new Label();
            code.visitVarInsn(ILOAD, 0);
            code.visitVarInsn(ILOAD, 0);
            code.visitJumpInsn(IFGT, second);
            code.visitLabel(first);
            emit(code, ICONST_3, IMUL);
            code.visitLabel(second);
            code.visitVarInsn(ILOAD, 0);
            code.visitIincInsn(0, 1);
            emit(code, IADD, DUP, DUP, IMUL);
            code.visitIntInsn(SIPUSH, 10_000);
            code.visitJumpInsn(IF_ICMPLT, first);
        });
        run("locals exchanged through the stack", code -> {
            emit(code, ICONST_5);
            code.visitVarInsn(ISTORE, 1);
            code.visitVarInsn(ILOAD, 0);
            code.visitVarInsn(ILOAD, 1);
            code.visitVarInsn(ISTORE, 0);
            code.visitVarInsn(ISTORE, 1);
            code.visitVarInsn(ILOAD, 0);
            code.visitVarInsn(ILOAD, 1);
            emit(code, ISUB);
        });
        run("a long that is still on the stack loses half its local", code -> {
            code.visitLdcInsn(7L << 32 | 9);
            code.visitVarInsn(LSTORE, 1);
            code.visitVarInsn(LLOAD, 1);
            code.visitVarInsn(ILOAD, 0);
            code.visitVarInsn(ISTORE, 2);
            code.visitVarInsn(ILOAD, 2);
            emit(code, LUSHR, L2I);
        });
        run("comparisons kept as values", code -> {
            Label next = new Label();
            code.visitVarInsn(ILOAD, 0);
            emit(code, I2L, LCONST_0, LCMP, DUP);
            code.visitJumpInsn(IFEQ, next);
            emit(code, FCONST_0, FCONST_0, FDIV, FCONST_1, FCMPG, ICONST_4, ISHL, IADD);
            emit(code, DCONST_0, DCONST_0, DDIV, DCONST_1, DCMPL, ICONST_2, ISHL, IADD);
            code.visitLabel(next);
        });
        run("an object waits in a local for its constructor", code -> {
            code.visitTypeInsn(NEW, TEXT);
            code.visitVarInsn(ASTORE, 1);
            code.visitMethodInsn(INVOKESTATIC, "java/lang/System", "gc", "()V", false);
            code.visitVarInsn(ALOAD, 1);
            code.visitVarInsn(ILOAD, 0);
            code.visitMethodInsn(INVOKESPECIAL, TEXT, "<init>", "(I)V", false);
            code.visitVarInsn(ALOAD, 1);
            code.visitMethodInsn(INVOKEVIRTUAL, TEXT, "capacity", "()I", false);
        });
        run("a handler is fallen into and covers itself", code -> {
            Label handler = new Label(), end = new Label();
            code.visitTryCatchBlock(handler, end, handler, null);
            emit(code, ACONST_NULL);
            code.visitLabel(handler);
            emit(code, POP, ICONST_5, ICONST_5);
            code.visitVarInsn(ILOAD, 0);
            code.visitIincInsn(0, 1);
            emit(code, IDIV);
            code.visitLabel(end);
        });
        run("dead code follows a return with operands to spare", code -> {
            emit(code, LCONST_1, ACONST_NULL);
            code.visitVarInsn(ILOAD, 0);
            emit(code, IRETURN, NOP, ICONST_1);
        });
        run("a monitor that was never entered is left", code -> {
            code.visitLdcInsn("lock");
            emit(code, MONITOREXIT, ICONST_0);
        });
    }
}
