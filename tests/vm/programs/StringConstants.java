/** Constants are decoded from modified UTF-8 and interned, and stay so when objects move. */
public class StringConstants {
    static class Elsewhere {
        static String greeting() {
            return "shared constant";
        }
    }

    static int gr\u00f6\u00dfe = 3;

    public static void main(String[] args) {
        String[] constants = {"", "a\0b", "\u007f\u0080\u00ff", "\u0100\u07ff\u0800\uffff", "\ud83d\ude00", "\udc00x"};
        for (String constant : constants) {
            StringBuilder line = new StringBuilder();
            for (char c : constant.toCharArray()) line.append(Integer.toHexString(c)).append(' ');
            String rebuilt = new String(constant.toCharArray());
            System.out.println(line + "" + constant.hashCode() + " " + rebuilt.equals(constant) + " "
                + (rebuilt == constant) + " " + (rebuilt.intern() == constant));
        }
        String built = new StringBuilder("first seen ").append("at run time").toString();
        System.out.println(built.intern() == built);
        System.gc();
        System.out.println(built == "first seen at run time");
        System.out.println("shared constant" == Elsewhere.greeting());
        System.out.println(String.valueOf(true) == "true");
        System.out.println(StringConstants.class.getName() == "StringConstants");
        System.out.println(++gr\u00f6\u00dfe);
    }
}
