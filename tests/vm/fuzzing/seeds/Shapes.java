import java.util.*;
import java.util.function.IntToLongFunction;

public class Shapes implements IntToLongFunction {
    interface Sized {
        int LIMIT = 9;

        long size();
    }

    abstract static class Shape implements Sized, Cloneable {
        protected int side;

        Shape(int side) {
            this.side = side;
        }

        public long size() {
            return side;
        }

        Shape copy() throws CloneNotSupportedException {
            return (Shape) clone();
        }
    }

    static class Square extends Shape {
        Object label = "square";

        Square(int side) {
            super(side > 2 ? side : 2);
        }

        public long size() {
            return super.size() * side + label.toString().length();
        }
    }

    class Row extends AbstractList<Shape> {
        public Shape get(int index) {
            modCount++;
            return index == 0 ? first : new Shape(index) {};
        }

        public int size() {
            return 2 + modCount / 100;
        }
    }

    Shape first = new Square(1);

    public long applyAsLong(int n) {
        Shape shape = n % 2 == 0 ? new Square(n > 3 ? n : -n) : new Row().get(n);
        Sized[] all = {shape, first, null};
        Object any = n > 2 ? all : shape;
        try {
            first = shape.copy();
        } catch (CloneNotSupportedException e) {
            return -1;
        }
        return any instanceof Square ? ((Square) any).side : all[n % 3].size() + all.clone().length;
    }
}
