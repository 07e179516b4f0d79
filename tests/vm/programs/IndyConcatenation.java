/** String concatenation through StringConcatFactory: every type, both coders and tag characters. */
public class IndyConcatenation {
    public static void main(String[] args) {
        boolean z = true;
        byte b = -1;
        char c = 'c', wide = '\u20ac';
        int i = Integer.MIN_VALUE;
        long l = Long.MIN_VALUE;
        float f = 0.1f;
        double d = -1e-7;
        Object nothing = null, nameless = new Object() {
            @Override
            public String toString() {
                return null;
            }
        };
        System.out.println("z=" + z + " b=" + b + " c=" + c);
        System.out.println(i + ":" + l);
        System.out.println(f + " and " + d);
        System.out.println(nothing + "/" + nameless);
        System.out.println(("\u0001" + wide + "\u0002").hashCode());
        String text = "";
        for (int round = 0; round < 200; round++) text += round % 10;
        System.out.println(text);
        System.out.println(text + "" == text);
    }
}
