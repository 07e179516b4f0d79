import static org.objectweb.asm.Opcodes.*;

import java.util.Arrays;
import org.objectweb.asm.ClassWriter;

/** Classes that cannot be derived from their class files (JVMS 5.3.5). */
public class BadHierarchies extends ClassLoader {
    static byte[] declare(int version, String name, String parent, String... interfaces) {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(version, ACC_PUBLIC, name, null, parent, interfaces);
        if (name.equals("OverridesFinal")) writer.visitMethod(ACC_PUBLIC | ACC_NATIVE, "notify", "()V", null, null);
        return writer.toByteArray();
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        String object = "java/lang/Object";
        byte[] bytes = switch (name) {
            case "Fine", "OverridesFinal" -> declare(V17, name, object);
            case "Chicken" -> declare(V17, name, "Egg");
            case "Egg" -> declare(V17, name, "Chicken");
            case "Orphan" -> declare(V17, name, "Absent");
            case "ExtendsFinal" -> declare(V17, name, "java/lang/String");
            case "ExtendsInterface" -> declare(V17, name, "java/lang/Runnable");
            case "ExtendsInaccessible" -> declare(V17, name, "java/lang/AbstractStringBuilder");
            case "ImplementsClass" -> declare(V17, name, object, "java/lang/Thread");
            case "ImplementsSealed" -> declare(V17, name, object, "java/lang/constant/ConstantDesc");
            case "FromTheFuture" -> declare(200, name, object);
            case "Truncated" -> Arrays.copyOf(declare(V17, name, object), 30);
            case "NoMagic" -> new byte[100];
            default -> throw new ClassNotFoundException(name);
        };
        return defineClass(name, bytes, 0, bytes.length);
    }

    public static void main(String[] args) {
        ClassLoader loader = new BadHierarchies();
        for (String name : new String[] {
            "Chicken", "Egg", "Orphan", "ExtendsFinal", "ExtendsInterface", "ExtendsInaccessible", "ImplementsClass",
            "ImplementsSealed", "OverridesFinal", "FromTheFuture", "Truncated", "NoMagic", "Absent", "Fine"
        }) {
            try {
                System.out.println(Class.forName(name, true, loader));
            } catch (LinkageError | ClassNotFoundException e) {
                System.out.println(name + ": " + e.getClass());
            }
        }
    }
}
