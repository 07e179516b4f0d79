import static org.objectweb.asm.Opcodes.*;

import java.nio.file.*;
import org.objectweb.asm.*;

/** Writes a seed with nested subroutines, which no compiler emits any more. */
public class WriteSubroutines {
    public static void main(String[] args) throws Exception {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        String[] interfaces = {"java/util/function/IntToLongFunction"};
        writer.visit(V1_4, ACC_PUBLIC, "Finally", null, "java/lang/Object", interfaces);
        MethodVisitor code = writer.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null);
        code.visitVarInsn(ALOAD, 0);
        code.visitMethodInsn(INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
        code.visitInsn(RETURN);
        code.visitMaxs(0, 0);

        code = writer.visitMethod(ACC_PUBLIC, "applyAsLong", "(I)J", null, null);
        Label start = new Label(), handler = new Label(), outer = new Label(), inner = new Label();
        Label escape = new Label();
        code.visitTryCatchBlock(start, handler, handler, null);
        code.visitLabel(start);
        code.visitLdcInsn(60L);
        code.visitVarInsn(ILOAD, 1);
        code.visitInsn(I2L);
        code.visitInsn(LDIV);
        code.visitVarInsn(LSTORE, 2);
        code.visitJumpInsn(JSR, outer);
        code.visitVarInsn(LLOAD, 2);
        code.visitInsn(LRETURN);

        code.visitLabel(handler);
        code.visitVarInsn(ASTORE, 2);
        code.visitJumpInsn(JSR, outer);
        code.visitVarInsn(ALOAD, 2);
        code.visitInsn(ATHROW);

        code.visitLabel(outer);
        code.visitVarInsn(ASTORE, 4);
        code.visitVarInsn(ILOAD, 1);
        code.visitInsn(ICONST_3);
        code.visitJumpInsn(IF_ICMPGT, escape);
        code.visitJumpInsn(JSR, inner);
        code.visitVarInsn(RET, 4);

        code.visitLabel(inner);
        code.visitVarInsn(ASTORE, 5);
        code.visitIincInsn(1, 1);
        code.visitVarInsn(RET, 5);

        code.visitLabel(escape);
        code.visitVarInsn(ILOAD, 1);
        code.visitInsn(I2L);
        code.visitInsn(LRETURN);
        code.visitMaxs(0, 0);
        Files.write(Path.of(args[0], "Finally.class"), writer.toByteArray());
    }
}
