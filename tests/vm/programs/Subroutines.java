import static org.objectweb.asm.Opcodes.*;

import java.lang.invoke.MethodHandles;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/** jsr and ret, as old compilers used them for finally. */
public class Subroutines {
    static void step(int count) {
        System.gc();
        System.out.println("step " + count);
    }

    /** Local 1 is a reference for one caller of the subroutine and an int for the other. */
    static void generate(MethodVisitor code) {
        Label asNumber = new Label(), outer = new Label(), inner = new Label();
        Label escape = new Label(), done = new Label();
        code.visitVarInsn(ILOAD, 0);
        code.visitJumpInsn(IFEQ, asNumber);
        code.visitVarInsn(ILOAD, 0);
        code.visitMethodInsn(INVOKESTATIC, "java/lang/Integer", "toString", "(I)Ljava/lang/String;", false);
        code.visitVarInsn(ASTORE, 1);
        code.visitJumpInsn(JSR, outer);
        code.visitJumpInsn(JSR, outer);
        code.visitVarInsn(ALOAD, 1);
        code.visitInsn(ARETURN);

        code.visitLabel(asNumber);
        code.visitLdcInsn(0x12345678);
        code.visitVarInsn(ISTORE, 1);
        code.visitJumpInsn(JSR, outer);
        code.visitVarInsn(ILOAD, 1);
        code.visitMethodInsn(INVOKESTATIC, "java/lang/Integer", "toHexString", "(I)Ljava/lang/String;", false);
        code.visitInsn(ARETURN);

        code.visitLabel(outer);
        code.visitVarInsn(ASTORE, 2);
        code.visitVarInsn(ILOAD, 0);
        code.visitJumpInsn(IFLT, escape);
        code.visitJumpInsn(JSR, inner);
        code.visitJumpInsn(JSR, inner);
        code.visitVarInsn(RET, 2);

        code.visitLabel(inner);
        code.visitVarInsn(ASTORE, 300);
        code.visitIincInsn(0, 1);
        code.visitVarInsn(ILOAD, 0);
        code.visitMethodInsn(INVOKESTATIC, "Subroutines", "step", "(I)V", false);
        code.visitVarInsn(RET, 300);

        code.visitLabel(escape);
        code.visitJumpInsn(GOTO, done);
        code.visitLabel(done);
        code.visitLdcInsn("left without ret");
        code.visitInsn(ARETURN);
        code.visitInsn(NOP); // dead, so it need not end in a return
        code.visitMaxs(0, 0);
    }

    public static void main(String[] args) throws Exception {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(V1_4, ACC_PUBLIC, "Old", null, "java/lang/Object", null);
        generate(writer.visitMethod(ACC_PUBLIC | ACC_STATIC, "run", "(I)Ljava/lang/String;", null, null));
        var run = MethodHandles.lookup().defineClass(writer.toByteArray()).getMethod("run", int.class);
        for (int argument : new int[] {10, 0, -1}) System.out.println(run.invoke(null, argument));
    }
}
