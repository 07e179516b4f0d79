import static org.objectweb.asm.Opcodes.*;

import java.lang.invoke.MethodHandles;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Every form of every stack instruction: in straight code, between blocks, and on a loop's back edge. */
public class StackShuffles {
    /** A stack is spelled from the bottom up: I for int, J for long, A for reference. */
    record Shuffle(String before, String after, int... opcodes) {}

    static final Shuffle[] SHUFFLES = {
        new Shuffle("IA", "AI", SWAP), new Shuffle("AI", "A", POP), new Shuffle("AIA", "A", POP2),
        new Shuffle("AJ", "A", POP2), new Shuffle("A", "AA", DUP), new Shuffle("IA", "AIA", DUP_X1),
        new Shuffle("AIA", "AAIA", DUP_X2), new Shuffle("JA", "AJA", DUP_X2), new Shuffle("AI", "AIAI", DUP2),
        new Shuffle("J", "JJ", DUP2), new Shuffle("AIA", "IAAIA", DUP2_X1), new Shuffle("AJ", "JAJ", DUP2_X1),
        new Shuffle("AIIA", "IAAIIA", DUP2_X2), new Shuffle("AIJ", "JAIJ", DUP2_X2),
        new Shuffle("JIA", "IAJIA", DUP2_X2), new Shuffle("JJ", "JJJ", DUP2_X2),
        new Shuffle("AA", "AA", SWAP), new Shuffle("III", "III", DUP_X2, POP),
        new Shuffle("JJ", "JJ", DUP2_X2, POP2), new Shuffle("AIAI", "AIAI", DUP2_X2, POP2, NOP),
    };

    static void show(int value) { System.out.print(value + " "); }
    static void show(long value) { System.out.print(value + " "); }
    static void show(Object value) { System.out.print(value + " "); }

    static Object fresh(int value) {
        return "object" + value;
    }

    static void generate(MethodVisitor code, Shuffle shuffle, boolean branching) {
        for (int i = 0; i < shuffle.before.length(); i++) {
            char kind = shuffle.before.charAt(i);
            code.visitLdcInsn(kind == 'J' ? (Object) ((1L << 40) + i) : (Object) i);
            if (kind == 'A') {
                code.visitMethodInsn(INVOKESTATIC, "StackShuffles", "fresh", "(I)Ljava/lang/Object;", false);
            }
        }
        Label top = new Label();
        if (branching) {
            code.visitJumpInsn(GOTO, top);
            code.visitLabel(top);
        }
        for (int opcode : shuffle.opcodes) code.visitInsn(opcode);
        if (branching) {
            Label next = new Label();
            code.visitIincInsn(0, -1);
            code.visitVarInsn(ILOAD, 0);
            code.visitJumpInsn(IFGT, shuffle.before.equals(shuffle.after) ? top : next);
            code.visitLabel(next);
        }
        for (int i = shuffle.after.length() - 1; i >= 0; i--) {
            char kind = shuffle.after.charAt(i);
            String parameter = kind == 'A' ? Type.getDescriptor(Object.class) : String.valueOf(kind);
            code.visitMethodInsn(INVOKESTATIC, "StackShuffles", "show", "(" + parameter + ")V", false);
        }
        code.visitInsn(RETURN);
        code.visitMaxs(0, 0);
    }

    public static void main(String[] args) throws Exception {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
        writer.visit(V17, ACC_PUBLIC, "Shuffling", null, "java/lang/Object", null);
        for (int i = 0; i < 2 * SHUFFLES.length; i++) {
            MethodVisitor code = writer.visitMethod(ACC_PUBLIC | ACC_STATIC, "run" + i, "(I)V", null, null);
            generate(code, SHUFFLES[i / 2], i % 2 == 1);
        }
        Class<?> generated = MethodHandles.lookup().defineClass(writer.toByteArray());
        for (int i = 0; i < 2 * SHUFFLES.length; i++) {
            generated.getMethod("run" + i, int.class).invoke(null, 5);
            System.out.println();
        }
    }
}
