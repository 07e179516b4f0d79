import static org.objectweb.asm.Opcodes.*;

import java.lang.invoke.MethodHandles;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/** What the verifier accepts and rejects, with stack maps and without (JVMS 4.10). */
public class BadBytecode extends ClassLoader {
    static final String OBJECT = "java/lang/Object", LIST = "java/util/AbstractList", STRING = "java/lang/String";

    /** The method belongs to a subclass of AbstractList. Before Java 7, HotSpot has other words. */
    static void judge(String title, String name, String descriptor, Consumer<MethodVisitor> body) {
        for (int version : new int[] {V17, V1_6, V1_5}) {
            ClassWriter writer = new ClassWriter(0);
            writer.visit(version, ACC_PUBLIC | ACC_ABSTRACT, "Subject", null, LIST, null);
            writer.visitField(0, "own", "I", null, null);
            MethodVisitor code = writer.visitMethod(ACC_PUBLIC, name, descriptor, null, null);
            body.accept(version > V1_5 ? code : new MethodVisitor(ASM9, code) {
                @Override
                public void visitFrame(int type, int locals, Object[] local, int depth, Object[] stack) {}
            });
            code.visitMaxs(4, 4);
            byte[] bytes = writer.toByteArray();
            String outcome = "accepted";
            try {
                Class.forName("Subject", true, new BadBytecode().define(bytes).getClassLoader());
            } catch (LinkageError | ClassNotFoundException e) {
                outcome = e.getClass().getName() + (version == V17 ? ": " + e.getMessage().split("\n")[0] : "");
            }
            System.out.println(title + ", version " + version + ": " + outcome);
        }
    }

    Class<?> define(byte[] bytes) {
        return defineClass(null, bytes, 0, bytes.length);
    }

    static void plain(String title, String descriptor, int... opcodes) {
        judge(title, "run", descriptor, code -> {
            for (int opcode : opcodes) code.visitInsn(opcode);
        });
    }

    static void converts(String from, String to) {
        judge(from + " as " + to, "run", "(" + from + ")" + to, code -> {
            code.visitVarInsn(ALOAD, 1);
            code.visitInsn(ARETURN);
        });
    }

    static void calls(int opcode, String receiver, String owner, String name, String descriptor) {
        judge(opcode + " " + name + " on " + receiver, "run", "(" + receiver + ")V", code -> {
            code.visitVarInsn(ALOAD, 1);
            code.visitMethodInsn(opcode, owner, name, descriptor, false);
            code.visitInsn(RETURN);
        });
    }

    static void constructs(String made, String owner) {
        judge("new " + made + " by " + owner, "run", "()V", code -> {
            code.visitTypeInsn(NEW, made);
            code.visitMethodInsn(INVOKESPECIAL, owner, "<init>", "()V", false);
            code.visitInsn(RETURN);
        });
    }

    static void constructor(String owner, String field, String parent) {
        judge("sets " + field + " and calls " + parent, "<init>", "()V", code -> {
            code.visitVarInsn(ALOAD, 0);
            code.visitInsn(ICONST_1);
            code.visitFieldInsn(PUTFIELD, owner, field, "I");
            code.visitVarInsn(ALOAD, 0);
            if (parent != null) code.visitMethodInsn(INVOKESPECIAL, parent, "<init>", "()V", false);
            code.visitInsn(RETURN);
        });
    }

    /** Two paths bring these types together, and the result is returned. */
    static void merges(String first, String second, String declared) {
        judge(first + " and " + second + " as " + declared, "run", "(I)L" + declared + ";", code -> {
            Label join = new Label();
            code.visitInsn(ACONST_NULL);
            code.visitTypeInsn(CHECKCAST, first);
            code.visitVarInsn(ILOAD, 1);
            code.visitJumpInsn(IFEQ, join);
            code.visitTypeInsn(CHECKCAST, second);
            code.visitLabel(join);
            code.visitFrame(F_SAME1, 0, null, 1, new Object[] {declared});
            code.visitInsn(ARETURN);
        });
    }

    static void catches(String type, int store) {
        judge("catches " + type + " after " + store, "run", "(I)I", code -> {
            Label start = new Label(), handler = new Label();
            code.visitTryCatchBlock(start, handler, handler, type);
            code.visitLabel(start);
            code.visitInsn(store == ISTORE ? ICONST_0 : FCONST_0);
            code.visitVarInsn(store, 1);
            code.visitInsn(ICONST_0);
            code.visitInsn(IRETURN);
            code.visitLabel(handler);
            code.visitFrame(F_SAME1, 0, null, 1, new Object[] {type});
            code.visitVarInsn(ILOAD, 1);
            code.visitInsn(IRETURN);
        });
    }

    static void subroutine(String title, Consumer<MethodVisitor> body) {
        judge(title, "run", "(I)I", code -> {
            Label subroutine = new Label();
            code.visitJumpInsn(JSR, subroutine);
            code.visitVarInsn(ILOAD, 1);
            code.visitInsn(IRETURN);
            code.visitLabel(subroutine);
            code.visitVarInsn(ASTORE, 2);
            body.accept(code);
            code.visitVarInsn(RET, 2);
        });
    }

    static byte[] underflowing(String name) {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(V17, ACC_PUBLIC, name, null, OBJECT, null);
        MethodVisitor code = writer.visitMethod(ACC_STATIC, "run", "()V", null, null);
        code.visitInsn(POP);
        code.visitMaxs(1, 0);
        return writer.toByteArray();
    }

    static void attempt(Callable<?> action) {
        try {
            System.out.println(action.call());
        } catch (Exception | LinkageError e) {
            System.out.println(e.toString().split("\n")[0].replaceAll("@\\w+", ""));
        }
    }

    /** Defining a class does not link it, unless a Lookup does that. Reflection does, and fails every time. */
    static void whenVerified() {
        Class<?> cls = new BadBytecode().define(underflowing("Subject"));
        attempt(cls::getSuperclass);
        attempt(cls::getDeclaredMethods);
        attempt(cls::getDeclaredFields);
        attempt(() -> MethodHandles.lookup().defineClass(underflowing("Defined")));
        attempt(() -> MethodHandles.lookup().defineHiddenClass(underflowing("Hidden"), false));
        attempt(() -> new BadBytecode().define(underflowing("java/lang/Impostor")));
    }

    /** Xerces 2.6 has these: three bytes for a character that needs two. */
    static void overlongCharacter(int version) {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(version, ACC_PUBLIC, "Subject", null, OBJECT, null);
        writer.visitField(ACC_PUBLIC | ACC_STATIC, "text", "Ljava/lang/String;", null, "\u0c01");
        byte[] bytes = writer.toByteArray();
        for (int i = 1; i < bytes.length; i++) if (bytes[i - 1] == (byte) 0xe0) bytes[i] = (byte) 0x90;
        attempt(() -> new BadBytecode().define(bytes).getField("text").get(null).equals("\u0401"));
    }

    public static void main(String[] args) {
        whenVerified();
        overlongCharacter(V1_3);
        overlongCharacter(V1_4);
        plain("underflow", "()V", POP, RETURN);
        plain("overflow", "()V", LCONST_0, LCONST_0, ICONST_0, RETURN);
        plain("float as int", "()I", FCONST_0, IRETURN);
        plain("int as reference", "()Ljava/lang/Object;", ICONST_1, ARETURN);
        plain("half of a long", "()V", LCONST_0, POP, RETURN);
        plain("long split by dup_x1", "()V", LCONST_0, ICONST_0, DUP_X1, RETURN);
        plain("long under dup_x2", "()I", LCONST_0, ICONST_0, DUP_X2, POP, POP2, IRETURN);
        plain("no result", "()I", RETURN);
        plain("unwanted result", "()V", ICONST_0, IRETURN);
        plain("no return", "()V", NOP);
        plain("dead code", "()V", RETURN, POP);
        plain("element of null", "()Ljava/lang/String;", ACONST_NULL, ICONST_0, AALOAD, ARETURN);
        judge("half-overwritten long", "run", "(J)J", code -> {
            code.visitInsn(ICONST_0);
            code.visitVarInsn(ISTORE, 2);
            code.visitVarInsn(LLOAD, 1);
            code.visitInsn(LRETURN);
        });
        judge("uninitialised result", "run", "()Ljava/lang/Object;", code -> {
            code.visitTypeInsn(NEW, OBJECT);
            code.visitInsn(ARETURN);
        });
        judge("static field of an array", "run", "()I", code -> {
            code.visitFieldInsn(GETSTATIC, "[I", "absent", "I");
            code.visitInsn(IRETURN);
        });
        judge("no stack map", "run", "()V", code -> {
            Label loop = new Label();
            code.visitLabel(loop);
            code.visitJumpInsn(GOTO, loop);
        });

        String[] types = {"Ljava/lang/Object;", "Ljava/lang/String;", "Ljava/lang/Runnable;", "Ljava/lang/Cloneable;",
            "LAbsent;", "[I", "[[I", "[Ljava/lang/Object;", "[Ljava/lang/String;"};
        for (String from : types) for (String to : types) converts(from, to);
        converts("[Z", "[B");

        for (String receiver : new String[] {"LSubject;", "Ljava/util/ArrayList;", "Ljava/lang/Object;", "[I"}) {
            calls(INVOKEVIRTUAL, receiver, OBJECT, "clone", "()Ljava/lang/Object;");
            calls(INVOKESPECIAL, receiver, OBJECT, "hashCode", "()I");
        }
        calls(INVOKESPECIAL, "LSubject;", STRING, "length", "()I");
        calls(INVOKESPECIAL, "LSubject;", LIST, "<init>", "()V");
        constructs(STRING, STRING);
        constructs(STRING, OBJECT);
        constructs(LIST, LIST);
        constructor("Subject", "own", LIST);
        constructor("Subject", "own", OBJECT);
        constructor("Subject", "own", null);
        constructor(LIST, "modCount", LIST);
        merges("java/lang/Integer", "java/lang/Long", "java/lang/Number");
        merges("java/lang/Integer", STRING, "java/lang/Number");
        merges("java/lang/Integer", STRING, "java/lang/Comparable");
        merges("[I", "[J", "java/lang/Cloneable");
        catches("java/lang/Error", ISTORE);
        catches("java/lang/Error", FSTORE);
        catches(STRING, ISTORE);
        subroutine("subroutine", code -> code.visitIincInsn(1, 1));
        subroutine("return address loaded", code -> code.visitVarInsn(ALOAD, 2));
        for (int local : new int[] {1, 2, 3}) {
            subroutine("subroutine overwrites " + local, code -> {
                code.visitInsn(ACONST_NULL);
                code.visitVarInsn(ASTORE, local);
            });
        }
    }
}
