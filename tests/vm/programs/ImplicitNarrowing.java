import static org.objectweb.asm.Opcodes.*;

import java.lang.invoke.MethodHandles;
import java.util.function.IntUnaryOperator;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;

/** Returns and stores narrow an int that javac would have narrowed first; passing an argument does not. */
public class ImplicitNarrowing {
    enum Route { RETURNED, FIELD, STATIC, ELEMENT, ARGUMENT }

    static void method(ClassWriter writer, String name, String descriptor) {
        MethodVisitor code = writer.visitMethod(ACC_STATIC, name, descriptor, null, null);
        code.visitVarInsn(ILOAD, 0);
        code.visitInsn(IRETURN);
        code.visitMaxs(0, 0);
    }

    /** An operator that sends its operand through a place of the given type. */
    static IntUnaryOperator generate(String type, Route route) throws Exception {
        String name = "Narrow" + type + route;
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        String[] interfaces = {"java/util/function/IntUnaryOperator"};
        writer.visit(V17, ACC_PUBLIC, name, null, "java/lang/Object", interfaces);
        writer.visitField(0, "field", type, null, null);
        writer.visitField(ACC_STATIC, "shared", type, null, null);
        method(writer, "give", "(I)" + type);
        method(writer, "take", "(" + type + ")I");

        MethodVisitor code = writer.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null);
        code.visitVarInsn(ALOAD, 0);
        code.visitMethodInsn(INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
        code.visitInsn(RETURN);
        code.visitMaxs(0, 0);

        code = writer.visitMethod(ACC_PUBLIC, "applyAsInt", "(I)I", null, null);
        code.visitVarInsn(ILOAD, 1);
        switch (route) {
            case RETURNED -> code.visitMethodInsn(INVOKESTATIC, name, "give", "(I)" + type, false);
            case ARGUMENT -> code.visitMethodInsn(INVOKESTATIC, name, "take", "(" + type + ")I", false);
            case STATIC -> {
                code.visitFieldInsn(PUTSTATIC, name, "shared", type);
                code.visitFieldInsn(GETSTATIC, name, "shared", type);
            }
            case FIELD -> {
                code.visitVarInsn(ALOAD, 0);
                code.visitInsn(DUP_X1);
                code.visitInsn(SWAP);
                code.visitFieldInsn(PUTFIELD, name, "field", type);
                code.visitFieldInsn(GETFIELD, name, "field", type);
            }
            case ELEMENT -> {
                int kind = "ZBCS".indexOf(type);
                code.visitInsn(ICONST_1);
                code.visitIntInsn(NEWARRAY, new int[] {T_BOOLEAN, T_BYTE, T_CHAR, T_SHORT}[kind]);
                code.visitInsn(ICONST_0);
                code.visitInsn(DUP2);
                code.visitVarInsn(ILOAD, 1);
                code.visitInsn(new int[] {BASTORE, BASTORE, CASTORE, SASTORE}[kind]);
                code.visitInsn(new int[] {BALOAD, BALOAD, CALOAD, SALOAD}[kind]);
            }
        }
        code.visitInsn(IRETURN);
        code.visitMaxs(0, 0);
        Class<?> generated = MethodHandles.lookup().defineClass(writer.toByteArray());
        return (IntUnaryOperator) generated.getConstructor().newInstance();
    }

    public static void main(String[] args) throws Exception {
        for (String type : new String[] {"Z", "B", "C", "S"}) {
            for (Route route : Route.values()) {
                IntUnaryOperator operator = generate(type, route);
                StringBuilder line = new StringBuilder(type + " " + route);
                for (int value : new int[] {1, 2, 3, -1, 0x180, 0x18000}) {
                    line.append(' ').append(operator.applyAsInt(value));
                }
                System.out.println(line);
            }
        }
    }
}
