import java.lang.invoke.MethodHandles;

/** A loader defines each name once, and the error says where the first definition is. */
public class DuplicateClasses extends ClassLoader {
    public static void main(String[] args) throws Exception {
        byte[] bytes = DuplicateClasses.class.getResourceAsStream("DuplicateClasses.class").readAllBytes();
        DuplicateClasses loader = new DuplicateClasses();
        loader.defineClass(null, bytes, 0, bytes.length);
        for (boolean own : new boolean[] {true, false}) {
            try {
                if (own) loader.defineClass(null, bytes, 0, bytes.length);
                else MethodHandles.lookup().defineClass(bytes);
            } catch (LinkageError e) {
                System.out.println(e.toString().replaceAll("@\\w+", "@"));
            }
        }
    }
}
