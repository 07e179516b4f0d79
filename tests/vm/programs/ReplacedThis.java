import static org.objectweb.asm.Opcodes.*;

import java.lang.invoke.MethodHandles;
import java.util.function.IntSupplier;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/** Local 0 may stop being `this`, also in a hot method with a subroutine. */
public class ReplacedThis {
    public static void main(String[] args) throws Exception {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(V1_4, ACC_PUBLIC, "Old", null, "java/lang/Object", new String[] {"java/util/function/IntSupplier"});
        MethodVisitor code = writer.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null);
        code.visitVarInsn(ALOAD, 0);
        code.visitMethodInsn(INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
        code.visitInsn(RETURN);
        code.visitMaxs(0, 0);

        code = writer.visitMethod(ACC_PUBLIC, "getAsInt", "()I", null, null);
        Label subroutine = new Label(), isNull = new Label();
        code.visitInsn(ACONST_NULL);
        code.visitVarInsn(ASTORE, 0);
        code.visitJumpInsn(JSR, subroutine);
        code.visitVarInsn(ALOAD, 0);
        code.visitJumpInsn(IFNULL, isNull);
        code.visitInsn(ICONST_1);
        code.visitInsn(IRETURN);
        code.visitLabel(isNull);
        code.visitInsn(ICONST_0);
        code.visitInsn(IRETURN);
        code.visitLabel(subroutine);
        code.visitVarInsn(ASTORE, 1);
        code.visitVarInsn(RET, 1);
        code.visitMaxs(0, 0);

        var old = (IntSupplier) MethodHandles.lookup().defineClass(writer.toByteArray()).getConstructor().newInstance();
        int notNull = 0;
        for (int i = 0; i < 5000; i++) notNull += old.getAsInt();
        System.out.println(notNull);
    }
}
