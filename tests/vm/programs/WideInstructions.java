import static org.objectweb.asm.Opcodes.*;

import java.lang.invoke.MethodHandles;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/** The class file's outer reaches: high locals, far jumps, ldc_w, a deep stack and 255 arguments. */
public class WideInstructions {
    static void show(int i, long l, float f, double d, Object o) {
        System.out.println(i + " " + l + " " + f + " " + d + " " + o);
    }

    static void highLocals(MethodVisitor code) {
        Object[] values = {7, 1L << 40, 1.5f, -2.5, "text"};
        int[] slots = {256, 254, 1000, 2000, 9000};
        for (int i = 0; i < values.length; i++) {
            code.visitLdcInsn(values[i]);
            code.visitVarInsn(ISTORE + i, slots[i]);
        }
        code.visitIincInsn(256, -32768);
        code.visitMethodInsn(INVOKESTATIC, "java/lang/System", "gc", "()V", false);
        for (int i = 0; i < values.length; i++) code.visitVarInsn(ILOAD + i, slots[i]);
        code.visitMethodInsn(INVOKESTATIC, "WideInstructions", "show", "(IJFDLjava/lang/Object;)V", false);
        code.visitVarInsn(ILOAD, 256);
    }

    /** The loop's body is over 32 KB, so ASM writes goto_w both ways. */
    static void farJumps(MethodVisitor code) {
        Label top = new Label(), test = new Label();
        code.visitInsn(ICONST_0);
        code.visitVarInsn(ISTORE, 0);
        code.visitJumpInsn(GOTO, test);
        code.visitLabel(top);
        for (int i = 0; i < 12_000; i++) code.visitIincInsn(0, i % 3);
        code.visitLabel(test);
        code.visitVarInsn(ILOAD, 0);
        code.visitLdcInsn(30_000);
        code.visitJumpInsn(IF_ICMPLT, top);
        code.visitVarInsn(ILOAD, 0);
    }

    static void deepStack(MethodVisitor code) {
        for (int i = 0; i < 600; i++) {
            code.visitLdcInsn(i * 100_003);
            if (i % 2 == 0) code.visitMethodInsn(INVOKESTATIC, "java/lang/Integer", "reverse", "(I)I", false);
        }
        code.visitMethodInsn(INVOKESTATIC, "Wide", "fold", "(" + "I".repeat(255) + ")I", false);
        for (int i = 255; i < 600; i++) code.visitInsn(ISUB);
    }

    static void fold(MethodVisitor code) {
        code.visitInsn(ICONST_0);
        for (int i = 0; i < 255; i++) {
            code.visitIntInsn(BIPUSH, 31);
            code.visitInsn(IMUL);
            code.visitVarInsn(ILOAD, i);
            code.visitInsn(IADD);
        }
    }

    public static void main(String[] args) throws Exception {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(V1_5, ACC_PUBLIC, "Wide", null, "java/lang/Object", null);
        String[] names = {"highLocals", "farJumps", "deepStack", "fold"};
        for (String name : names) {
            String descriptor = "(" + "I".repeat(name.equals("fold") ? 255 : 0) + ")I";
            MethodVisitor code = writer.visitMethod(ACC_PUBLIC | ACC_STATIC, name, descriptor, null, null);
            switch (name) {
                case "highLocals" -> highLocals(code);
                case "farJumps" -> farJumps(code);
                case "deepStack" -> deepStack(code);
                default -> fold(code);
            }
            code.visitInsn(IRETURN);
            code.visitMaxs(0, 0);
        }
        Class<?> generated = MethodHandles.lookup().defineClass(writer.toByteArray());
        for (int i = 0; i < 3; i++) System.out.println(generated.getMethod(names[i]).invoke(null));
    }
}
