import java.util.Random;
import java.util.function.DoubleUnaryOperator;

/** StrictMath's results to the last bit, at special values and over many magnitudes. */
public class StrictMathBits {
    static final double[] SPECIAL = {0, -0.0, 1, -1, Math.PI, 1e300, Double.MIN_VALUE, Double.NEGATIVE_INFINITY, Double.NaN};

    public static void main(String[] args) {
        DoubleUnaryOperator[] functions = {
            StrictMath::sin, StrictMath::cos, StrictMath::tan, StrictMath::asin, StrictMath::acos, StrictMath::atan,
            StrictMath::sinh, StrictMath::cosh, StrictMath::tanh, StrictMath::log, StrictMath::log10, StrictMath::log1p,
            StrictMath::expm1, StrictMath::sqrt, x -> StrictMath.atan2(x, -0.3), x -> StrictMath.IEEEremainder(x, 0.7)
        };
        Random random = new Random(1);
        for (DoubleUnaryOperator function : functions) {
            for (double x : SPECIAL) System.out.print(Double.toHexString(function.applyAsDouble(x)) + " ");
            long digest = 0;
            for (int i = 0; i < 500; i++) {
                double x = Math.scalb(random.nextDouble() - 0.25, random.nextInt(16) - 8);
                digest = digest * 31 + Double.doubleToLongBits(function.applyAsDouble(x));
            }
            System.out.println(digest);
        }
    }
}
