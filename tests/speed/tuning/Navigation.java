/** Math's elementary functions: distances on a sphere, a map projection and a signal's loss. */
public class Navigation {
    static double distance(double latitude, double longitude) {
        double north = Math.sin(latitude / 2), east = Math.sin(longitude / 2);
        return 12_742 * Math.sqrt(north * north + Math.cos(latitude) * east * east);
    }

    static double mercator(double latitude) {
        return Math.log(Math.tan(Math.PI / 4 + latitude / 2));
    }

    static double decibels(double distance) {
        return 10 * Math.log10(Math.pow(1 + distance, 2.7) * Math.exp(distance / 900));
    }

    public static void main(String[] args) throws Throwable {
        Timing.measure(() -> {
            double sum = 0;
            for (int i = 0; i < 200_000; i++) {
                double latitude = i % 1000 / 700.0, longitude = i % 997 / 320.0;
                sum += mercator(latitude) + decibels(distance(latitude, longitude));
            }
            return (long) sum; // far above the last bits, in which machines differ
        });
    }
}
