/** Nested classes reach each other's private members directly. */
public class Nestmates {
    private static int created;
    private long secret = 40;

    private Nestmates() {
        created++;
    }

    private String whisper() {
        return "outer";
    }

    private class Inner {
        private int step = 2;

        private class Innermost {
            private long sum() {
                return secret += step;
            }
        }
    }

    private static class Sub extends Nestmates {
        private Sub() {}

        private String whisper() {
            return "sub, then " + super.whisper();
        }
    }

    public static void main(String[] args) {
        Nestmates outer = new Sub();
        Inner inner = outer.new Inner();
        inner.step *= 3;
        System.out.println(inner.new Innermost().sum() + " " + outer.secret + " " + created);
        System.out.println(outer.whisper() + "; " + ((Sub) outer).whisper());
        long captured = 1L << 40;
        class Local {
            private long read() {
                return captured + outer.secret;
            }
        }
        Object anonymous = new Object() {
            @Override
            public String toString() {
                return new Local().read() + " " + new Nestmates().whisper();
            }
        };
        System.out.println(anonymous + " " + created);
        System.out.println(Inner.Innermost.class.getNestHost() + " " + Local.class.isNestmateOf(Sub.class));
        System.out.println(anonymous.getClass().getNestHost() + " " + Sub.class.isNestmateOf(String.class));
    }
}
