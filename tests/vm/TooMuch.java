import static org.objectweb.asm.Opcodes.*;

import java.lang.invoke.MethodHandles;
import java.util.function.Consumer;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/** Valid class initialisers that go past the VM's limits. */
public class TooMuch {
    static void attempt(String name, int locals, Consumer<MethodVisitor> body) throws Exception {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(V1_5, ACC_PUBLIC, name, null, "java/lang/Object", null);
        MethodVisitor code = writer.visitMethod(ACC_STATIC, "<clinit>", "()V", null, null);
        body.accept(code);
        code.visitInsn(RETURN);
        code.visitMaxs(2, locals);
        try {
            MethodHandles.lookup().ensureInitialized(MethodHandles.lookup().defineClass(writer.toByteArray()));
        } catch (VerifyError e) {
            System.out.println(e.getMessage().split("\n")[0]);
        }
    }

    public static void main(String[] args) throws Exception {
        attempt("Wide", 0xFFFF, code -> {});
        attempt("Laborious", 60_000, code -> {
            code.visitInsn(ICONST_0);
            code.visitVarInsn(ISTORE, 59_999);
            for (int i = 0; i < 20_000; i++) {
                Label next = new Label();
                code.visitJumpInsn(GOTO, next);
                code.visitLabel(next);
            }
        });
        attempt("Pushing", 1, code -> {
            Label subroutine = new Label();
            code.visitJumpInsn(JSR, subroutine);
            code.visitInsn(RETURN);
            code.visitLabel(subroutine);
            code.visitVarInsn(ASTORE, 0);
            code.visitInsn(ICONST_1);
            code.visitVarInsn(RET, 0);
        });
    }
}
