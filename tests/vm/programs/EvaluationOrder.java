import java.util.Arrays;

/** A value on the operand stack is a copy: a later store to its source must not change it. */
public class EvaluationOrder {
    static int counter;
    int field;
    EvaluationOrder next;

    static int bump() {
        return counter += 10;
    }

    static void print(long a, long b, long c) {
        System.out.println(a + " " + b + " " + c);
    }

    static void locals(int i, int j) {
        print(i + (i = 5), i, (i = 7) + i);
        print(i++ + i++, i-- - --i, i);
        i = i++;
        j += j += j *= 2;
        print(i, j, i * (i += 3) * i);
        i = j + 0 * (j = i);
        print(i, j, i ^= j ^= i ^= j);
        int before = i;
        i = i + 1;
        int copy = j = before + i;
        print(before, copy, j);
        print(i, i > 0 ? i++ : i--, i);
        print(j, j < 0 && (j = 1) > 0 ? 1 : 2, j);
        print(j, j >= 0 && (j = 1) > 0 ? 1 : 2, j);
    }

    static void wide(long l, double d) {
        print(l + (l = 1L << 40), l++ + ++l, l);
        l -= l-- << 1;
        print(l, (long) (d * (d = 3) + d++), (long) d);
    }

    static void arrays() {
        int[] a = new int[5], original = a, other = {9, 8, 7, 6, 5};
        int i = 0;
        a[i++] = i = i + 1;
        a[i] = i = 4;
        a[--i] += a[--i] + i--;
        a[a[0]] = a[0] = 1;
        a[1] = (a = other)[1];
        print(a[(a = original)[0]], i, a[0] + (a[0] = 50) + a[0]);
        System.out.println(Arrays.toString(original) + Arrays.toString(other));
    }

    static void fields() {
        print(counter + bump(), counter, bump() + counter);
        counter += bump();
        EvaluationOrder first = new EvaluationOrder(), second = new EvaluationOrder(), node = first;
        node.next = node = second;
        node.field = (node = first).field + 3;
        print(counter, first.field + (first.field = 8), second.field);
        System.out.println((first.next == second) + " " + (second.next == null) + " " + (node == (node = second)));
        String text = "receiver";
        System.out.println(text.concat(text = " argument").concat(text));
    }

    public static void main(String[] args) {
        locals(1, 2);
        locals(-100, -3);
        wide(3, 0.5);
        arrays();
        fields();
    }
}
