import static org.objectweb.asm.Opcodes.*;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** ldc of types, handles and dynamic constants resolves once, to a value or to an error. */
public class DynamicConstants {
    static final Handle BOOTSTRAP = new Handle(H_INVOKESTATIC, "DynamicConstants", "bootstrap",
        "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;[Ljava/lang/Object;)"
            + "Ljava/lang/Object;", false);
    static int classes;

    static Object bootstrap(MethodHandles.Lookup lookup, String name, Class<?> type, Object... arguments) {
        System.out.println("bootstrap " + lookup + " " + name + " " + type + " " + Arrays.toString(arguments));
        return switch (name) {
            case "first" -> arguments[0];
            case "list" -> Arrays.asList(arguments);
            case "byte" -> (byte) -5;
            case "null" -> null;
            default -> throw new IllegalStateException(name);
        };
    }

    static ConstantDynamic dynamic(String name, String descriptor, Object... arguments) {
        return new ConstantDynamic(name, descriptor, BOOTSTRAP, arguments);
    }

    /** Loads one constant pool entry from two methods. */
    static void load(Object constant) throws Exception {
        Type type =
            constant instanceof ConstantDynamic d ? Type.getType(d.getDescriptor()) : Type.getType(Object.class);
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(V17, ACC_PUBLIC, "Constant" + classes++, null, "java/lang/Object", null);
        String[] names = {"once", "again"};
        for (String name : names) {
            MethodVisitor code = writer.visitMethod(ACC_PUBLIC | ACC_STATIC, name, "()" + type, null, null);
            code.visitLdcInsn(constant);
            code.visitInsn(type.getOpcode(IRETURN));
            code.visitMaxs(0, 0);
        }
        Class<?> generated = MethodHandles.lookup().defineClass(writer.toByteArray());
        Object previous = null;
        for (String name : names) {
            try {
                Object value = generated.getMethod(name).invoke(null);
                Object shown = value instanceof MethodHandle h ? MethodHandles.lookup().revealDirect(h) : value;
                System.out.println(shown + " " + (value == previous));
                previous = value;
                System.gc();
            } catch (InvocationTargetException e) {
                System.out.println(e.getCause().getClass());
            }
        }
    }

    public static void main(String[] args) throws Exception {
        load(Type.getType("[[Ljava/lang/String;"));
        load(Type.getMethodType("(I[JLjava/lang/String;)V"));
        load(Type.getMethodType("(LAbsent;)V"));
        load(new Handle(H_GETSTATIC, "DynamicConstants", "classes", "I", false));
        load(new Handle(H_NEWINVOKESPECIAL, "java/lang/Object", "<init>", "()V", false));
        load(new Handle(H_INVOKEINTERFACE, "java/util/List", "size", "()I", true));
        load(new Handle(H_INVOKEVIRTUAL, "java/lang/String", "absent", "()I", false));
        load(new Handle(H_GETFIELD, "java/lang/String", "hash", "I", false));
        load(dynamic("first", "J", 1L << 40));
        load(dynamic("first", "D", 3));
        load(dynamic("byte", "B"));
        load(dynamic("null", "Ljava/lang/String;"));
        load(dynamic("list", "Ljava/util/List;", 1.5f, "text", dynamic("null", "[I"), dynamic("byte", "B")));
        load(dynamic("first", "Ljava/lang/String;", 1));
        load(dynamic("throws", "I"));
    }
}
