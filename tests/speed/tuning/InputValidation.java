/** Exceptions with stack traces: thrown by the library, wrapped, and caught a few frames up. */
public class InputValidation {
    static class InvalidInput extends Exception {
        InvalidInput(String message, Throwable cause) {
            super(message, cause);
        }
    }

    static int attempts;

    static int port(String text) throws InvalidInput {
        try {
            int port = Integer.parseInt(text);
            if (port > 65535) throw new InvalidInput("out of range", null);
            return port;
        } catch (NumberFormatException e) {
            throw new InvalidInput("not a number", e);
        }
    }

    static int address(String text) throws InvalidInput {
        try {
            return port(text.substring(text.indexOf(':') + 1));
        } finally {
            attempts++;
        }
    }

    public static void main(String[] args) throws Throwable {
        String[] inputs = {"a:80", "b:http", "c:70000", "d:", "e:8080"};
        Timing.measure(() -> {
            long sum = 0;
            for (int i = 0; i < 40_000; i++) {
                try {
                    sum += address(inputs[i % inputs.length]);
                } catch (InvalidInput e) {
                    sum += e.getMessage().length() + (e.getCause() == null ? 0 : 1);
                }
            }
            return sum + attempts;
        });
    }
}
