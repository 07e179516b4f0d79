import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;

/** Arbitrary precision, which leans on carries, unsigned shifts and long division. */
public class BigNumbers {
    public static void main(String[] args) {
        BigInteger factorial = BigInteger.ONE;
        for (int i = 2; i <= 120; i++) factorial = factorial.multiply(BigInteger.valueOf(i));
        BigInteger prime = BigInteger.TWO.pow(127).subtract(BigInteger.ONE);
        System.out.println(factorial);
        System.out.println(factorial.divide(prime) + " " + factorial.negate().mod(prime));
        System.out.println(factorial.modPow(prime.subtract(BigInteger.TWO), prime) + " " + factorial.modInverse(prime));
        System.out.println(factorial.sqrt().toString(36) + " " + factorial.gcd(BigInteger.TEN.pow(40)));
        BigInteger huge = factorial.pow(16);
        System.out.println(huge.multiply(huge.add(prime)).shiftRight(9001).xor(prime.not()).hashCode());
        System.out.println(factorial.doubleValue() + " " + huge.bitCount());

        System.out.println(BigDecimal.valueOf(2).sqrt(new MathContext(60)));
        System.out.println(new BigDecimal(0.1) + " " + new BigDecimal("2.665").setScale(2, RoundingMode.HALF_EVEN));
        try {
            BigDecimal.ONE.divide(BigDecimal.valueOf(3));
        } catch (ArithmeticException e) {
            System.out.println(e);
        }
    }
}
