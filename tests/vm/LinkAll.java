import java.lang.reflect.*;
import java.util.Scanner;

/** Links each class that standard input names, and prints how that went. */
public class LinkAll {
    public static void main(String[] args) throws Exception {
        // It links the class, and then loads only the types of its public fields.
        Method fields = Class.class.getDeclaredMethod("getDeclaredFields0", boolean.class);
        fields.setAccessible(true);
        for (Scanner names = new Scanner(System.in); names.hasNext(); ) {
            String name = names.next(), outcome = "ok";
            try {
                fields.invoke(Class.forName(name, false, ClassLoader.getSystemClassLoader()), true);
            } catch (InvocationTargetException e) {
                outcome = e.getCause().getClass().getName();
            } catch (LinkageError | ClassNotFoundException e) {
                outcome = e.getClass().getName();
            }
            System.out.println(name + " " + outcome);
        }
    }
}
