/** The results that Math's specification fixes. The others may differ from HotSpot's in their last bit. */
public class MathSpecialCases {
    public static void main(String[] args) {
        double[] values = {
            0.0, -0.0, 1, -1, 2, -2, 3, -3, 0.5, -0.5, 1000, 1e300, -1e300, Double.MIN_VALUE, Double.MAX_VALUE,
            Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN,
        };
        for (double x : values) {
            print(Math.sin(x), Math.cos(x), Math.tan(x), Math.exp(x), Math.log(x), Math.log10(x));
            for (double y : values) {
                print(Math.pow(x, y));
            }
            System.out.println();
        }
        for (int n = 0; n <= 22; n++) {
            System.out.println(Math.pow(10, n) + " " + Math.log10(Math.pow(10, n)));
        }
    }

    static void print(double... results) {
        for (double result : results) {
            System.out.print(Math.getExponent(result) + ":" + (float) result + " ");
        }
    }
}
