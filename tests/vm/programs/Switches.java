/** tableswitch and lookupswitch: holes, extreme keys, fall-through, strings and enums. */
public class Switches {
    enum Colour { RED, GREEN, BLUE }

    static int dense(int key) {
        int trail = 0;
        switch (key) {
            case -2: trail += 1;
            case -1: trail += 10; break;
            case 1: return 100;
            default: trail += 1000;
            case 2: trail += 10000;
        }
        return trail;
    }

    static int sparse(int key) {
        return switch (key) {
            case Integer.MIN_VALUE -> 1;
            case -1000 -> 2;
            case 0 -> 3;
            case 77, 1 << 20 -> 4;
            case Integer.MAX_VALUE -> 5;
            default -> 0;
        };
    }

    static int atTheEnds(int key) {
        int top = switch (key) {
            case Integer.MAX_VALUE - 2 -> 1;
            case Integer.MAX_VALUE - 1 -> 2;
            case Integer.MAX_VALUE -> 3;
            default -> 0;
        };
        // The product stays on the operand stack across the switch.
        return top * 10 + switch (key) {
            case Integer.MIN_VALUE -> 1;
            case Integer.MIN_VALUE + 1 -> 2;
            case Integer.MIN_VALUE + 2 -> 3;
            default -> 0;
        };
    }

    static int onlyDefault(int key) {
        switch (key) {
            default: return key;
        }
    }

    static int byName(String name) {
        return switch (name) {
            case "Aa" -> 1;
            case "BB" -> 2; // The same hash as "Aa".
            case "" -> 3;
            default -> 0;
        };
    }

    public static void main(String[] args) {
        int max = Integer.MAX_VALUE;
        for (int key : new int[] {~max, -max, -1000, -3, -2, -1, 0, 1, 2, 3, 77, 1 << 20, max - 3, max - 1, max}) {
            System.out.println(dense(key) + " " + sparse(key) + " " + atTheEnds(key) + " " + onlyDefault(key));
        }
        for (String name : new String[] {"Aa", "BB", "C#", ""}) System.out.println(byName(name));
        for (Colour colour : Colour.values()) {
            System.out.println(switch (colour) {
                case RED, BLUE -> colour.name();
                case GREEN -> colour.ordinal();
            });
        }
        int state = 0;
        machine:
        while (true) {
            switch (state++) {
                case 0: case 2: continue;
                case 1: case 3: break;
                case 5: break machine;
            }
            System.out.println("state " + state);
        }
    }
}
