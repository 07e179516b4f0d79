/** What instructions throw, with HotSpot's messages, and which check comes first. */
public class ImplicitExceptions {
    interface Shape {}

    int field;
    long wideField;

    private void doNothing() {}

    static int noisy(int value) {
        System.out.println("evaluated " + value);
        return value;
    }

    static Object provoke(int which, int zero, ImplicitExceptions nothing, int[] noInts, Object text) {
        Object[] strings = new String[2];
        switch (which) {
            case 0: return 1 / zero;
            case 1: return 1 % zero;
            case 2: return 1L / zero;
            case 3: return 1L % zero;
            case 4: return which / 0;
            case 5: return (long) which % 0L;
            case 6: return (new int[3])[3];
            case 7: return (new byte[3])[-1];
            case 8: return (new long[0])[Integer.MIN_VALUE];
            case 9: return (new char[1])[Integer.MAX_VALUE] = 'c';
            case 10: return (new double[1])[1] = noisy(1);
            case 11: return (new short[1])[1] += noisy(2);
            case 12: return strings[2];
            case 13: return strings[0] = 1;
            case 14: return strings[1] = new int[0][];
            case 15: return strings[5] = 1;
            case 16: return new int[zero - 1];
            case 17: return new String[zero - 7];
            case 18: return (Integer) text;
            case 19: return (Shape) text;
            case 20: return (int[]) (Object) strings;
            case 21: return (Shape) (Object) new ImplicitExceptions();
            case 22: return nothing.field;
            case 23: return nothing.wideField = noisy(3);
            case 24: return nothing.equals(noisy(4));
            case 25: nothing.doNothing(); break;
            case 26: ((Runnable) (Object) nothing).run(); break;
            case 27: return noInts.length;
            case 28: return noInts[-1];
            case 29: return noInts[noisy(5)] = noisy(6);
            case 30: return noInts.clone();
            case 31: throw null;
            case 32: synchronized (nothing) { break; }
            case 33: int unusedQuotient = which / zero; break;
            case 34: int unusedField = nothing.field; break;
            case 35: return nothing.getClass();
        }
        return "nothing thrown";
    }

    public static void main(String[] args) {
        for (int which = 0; which <= 36; which++) {
            try {
                System.out.println(provoke(which, 0, null, null, "text"));
            } catch (NullPointerException e) {
                System.out.println("NullPointerException at " + e.getStackTrace()[0]);
            } catch (RuntimeException e) {
                System.out.println(e + " at " + e.getStackTrace()[0]);
            }
        }
    }
}
