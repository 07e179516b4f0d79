package dispatch;

import java.io.IOException;
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Writes the bytecode that javac cannot: invokedynamic instructions and invoker classes. Run it after
 * javac, with the classes folder on the class path and as its argument. A second run changes nothing.
 */
public final class Generate implements Opcodes {
    private static final String BOOTSTRAP = MethodType
            .methodType(CallSite.class, MethodHandles.Lookup.class, String.class, MethodType.class)
            .toMethodDescriptorString();

    private Generate() {}

    public static void main(String[] arguments) throws IOException {
        Path classes = Path.of(arguments[0]);
        try (DirectoryStream<Path> files = Files.newDirectoryStream(classes.resolve("dispatch"), "*.class")) {
            for (Path file : files) {
                rewriteCalls(file);
            }
        }
        for (Class<?> owner : Quantity.class.getDeclaredClasses()) {
            String name = Invoker.className(owner, "lessThan").replace('.', '/');
            Files.write(classes.resolve(name + ".class"), invoker(name, owner, "lessThan"));
        }
    }

    /** Replaces each call of an {@link InvokeDynamic} method by the instruction that it stands for. */
    private static void rewriteCalls(Path file) throws IOException {
        ClassReader reader = new ClassReader(Files.readAllBytes(file));
        ClassWriter writer = new ClassWriter(reader, 0);
        reader.accept(new ClassVisitor(ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] exceptions) {
                return new CallRewriter(super.visitMethod(access, name, descriptor, signature, exceptions));
            }
        }, 0);
        Files.write(file, writer.toByteArray());
    }

    private static final class CallRewriter extends MethodVisitor {
        CallRewriter(MethodVisitor next) {
            super(ASM9, next);
        }

        @Override
        public void visitMethodInsn(
                int opcode, String owner, String name, String descriptor, boolean isInterface) {
            if (opcode == INVOKESTATIC && isStandIn(owner, name, descriptor)) {
                Handle bootstrap = new Handle(H_INVOKESTATIC, owner, "bootstrap", BOOTSTRAP, false);
                super.visitInvokeDynamicInsn(name, descriptor, bootstrap);
            } else {
                super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
            }
        }
    }

    private static boolean isStandIn(String owner, String name, String descriptor) {
        ClassLoader loader = Generate.class.getClassLoader();
        try {
            Class<?> type = Class.forName(Type.getObjectType(owner).getClassName(), false, loader);
            MethodType signature = MethodType.fromMethodDescriptorString(descriptor, loader);
            Method called = type.getDeclaredMethod(name, signature.parameterArray());
            return called.isAnnotationPresent(InvokeDynamic.class);
        } catch (NoSuchMethodException inherited) {
            return false;
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }

    /** An Invoker whose body is {@code return ((Owner) receiver).method(argument)}. */
    private static byte[] invoker(String name, Class<?> owner, String method) {
        String parent = Type.getInternalName(Invoker.class);
        String receiver = Type.getInternalName(owner);
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(V17, ACC_PUBLIC | ACC_FINAL | ACC_SUPER, name, null, parent, null);

        MethodVisitor code = writer.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null);
        code.visitCode();
        code.visitVarInsn(ALOAD, 0);
        code.visitMethodInsn(INVOKESPECIAL, parent, "<init>", "()V", false);
        code.visitInsn(RETURN);
        code.visitMaxs(0, 0);
        code.visitEnd();

        code = writer.visitMethod(0, "invoke", "(Ljava/lang/Object;Ljava/lang/Object;)Z", null, null);
        code.visitCode();
        code.visitVarInsn(ALOAD, 1);
        code.visitTypeInsn(CHECKCAST, receiver);
        code.visitVarInsn(ALOAD, 2);
        code.visitMethodInsn(INVOKEVIRTUAL, receiver, method, "(Ljava/lang/Object;)Z", false);
        code.visitInsn(IRETURN);
        code.visitMaxs(0, 0);
        code.visitEnd();

        writer.visitEnd();
        return writer.toByteArray();
    }
}
