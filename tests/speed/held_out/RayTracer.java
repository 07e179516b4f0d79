/** Floating point in short-lived vectors: spheres with shadows and reflections. */
public class RayTracer {
    record Vector(double x, double y, double z) {
        Vector plus(Vector o) { return new Vector(x + o.x, y + o.y, z + o.z); }
        Vector minus(Vector o) { return new Vector(x - o.x, y - o.y, z - o.z); }
        Vector times(double k) { return new Vector(x * k, y * k, z * k); }
        double dot(Vector o) { return x * o.x + y * o.y + z * o.z; }
        Vector unit() { return times(1 / Math.sqrt(dot(this))); }
    }

    record Sphere(Vector centre, double radius) {
        double distance(Vector origin, Vector direction) {
            Vector offset = centre.minus(origin);
            double along = offset.dot(direction);
            double discriminant = along * along - offset.dot(offset) + radius * radius;
            return discriminant < 0 ? -1 : along - Math.sqrt(discriminant);
        }
    }

    static final Vector LIGHT = new Vector(1, 3, -2).unit();
    static final Sphere[] SCENE = {
        new Sphere(new Vector(0, -101, 5), 100), new Sphere(new Vector(0, 0, 4), 1),
        new Sphere(new Vector(-2, 0, 5), 1), new Sphere(new Vector(1.5, -0.5, 3), 0.5)
    };

    static double trace(Vector origin, Vector direction, int bounces) {
        Sphere nearest = null;
        double best = Double.POSITIVE_INFINITY;
        for (Sphere sphere : SCENE) {
            double distance = sphere.distance(origin, direction);
            if (distance > 1e-6 && distance < best) {
                best = distance;
                nearest = sphere;
            }
        }
        if (nearest == null) return 0.2;
        Vector point = origin.plus(direction.times(best)), normal = point.minus(nearest.centre()).unit();
        double brightness = Math.max(0, normal.dot(LIGHT));
        for (Sphere sphere : SCENE) {
            if (sphere.distance(point, LIGHT) > 1e-6) brightness = 0;
        }
        if (bounces == 0) return brightness;
        Vector reflected = direction.minus(normal.times(2 * direction.dot(normal)));
        return 0.6 * brightness + 0.4 * trace(point, reflected, bounces - 1);
    }

    public static void main(String[] args) throws Throwable {
        int size = 180;
        Timing.measure(() -> {
            long sum = 0;
            for (int row = 0; row < size; row++) {
                for (int column = 0; column < size; column++) {
                    Vector direction = new Vector(column - size / 2, size / 2 - row, size * 0.8).unit();
                    sum = sum * 31 + (int) (255 * trace(new Vector(0, 0, 0), direction, 3));
                }
            }
            return sum;
        });
    }
}
