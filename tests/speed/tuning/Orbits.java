/** Floating point in fields: bodies moving under gravity. */
public class Orbits {
    static final class Body {
        double x, y, z, vx, vy, vz, mass;
    }

    static void advance(Body[] bodies, double dt) {
        for (int i = 0; i < bodies.length; i++) {
            Body a = bodies[i];
            for (int j = i + 1; j < bodies.length; j++) {
                Body b = bodies[j];
                double dx = b.x - a.x, dy = b.y - a.y, dz = b.z - a.z;
                double squared = dx * dx + dy * dy + dz * dz + 1e-3;
                double pull = dt / (squared * Math.sqrt(squared));
                accelerate(a, dx, dy, dz, pull * b.mass);
                accelerate(b, dx, dy, dz, -pull * a.mass);
            }
        }
        for (Body body : bodies) {
            body.x += body.vx * dt;
            body.y += body.vy * dt;
            body.z += body.vz * dt;
        }
    }

    static void accelerate(Body body, double dx, double dy, double dz, double scale) {
        body.vx += dx * scale;
        body.vy += dy * scale;
        body.vz += dz * scale;
    }

    public static void main(String[] args) throws Throwable {
        Body[] bodies = new Body[8];
        for (int i = 0; i < bodies.length; i++) {
            Body body = bodies[i] = new Body();
            body.mass = i == 0 ? 100 : 0.01 * i;
            body.x = i;
            body.z = 0.05 * i;
            body.vy = i == 0 ? 0 : Math.sqrt(100.0 / i);
        }
        Timing.measure(() -> {
            for (int step = 0; step < 15_000; step++) advance(bodies, 1e-3);
            return Double.doubleToLongBits(bodies[3].x);
        });
    }
}
