/** Records' generated members, linked by ObjectMethods, with sealed types and patterns. */
public class Records {
    sealed interface Shape permits Circle, Box {}

    record Circle(double radius) implements Shape {}

    record Box(int width, long height, String label) implements Shape {
        Box {
            if (width < 0) throw new IllegalArgumentException("width " + width);
        }
    }

    public static void main(String[] args) {
        Shape[] shapes = {
            new Circle(0d), new Circle(-0d), new Circle(Double.NaN), new Circle(Double.NaN),
            new Box(1, 1L << 40, "a"), new Box(1, 1L << 40, new String("a")), new Box(1, 2, null)
        };
        Shape previous = null;
        for (Shape shape : shapes) {
            System.out.println(shape + " " + shape.hashCode() + " " + shape.equals(previous));
            if (shape instanceof Box box && box.label() != null) System.out.println(box.width() + box.height());
            previous = shape;
        }
        try {
            new Box(-1, 0, "");
        } catch (IllegalArgumentException e) {
            System.out.println(e);
        }
    }
}
