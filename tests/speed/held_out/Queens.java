/** Instance calls: backtracking over a board object. */
public class Queens {
    private final int size;
    private final boolean[] columns, rising, falling;

    Queens(int size) {
        this.size = size;
        columns = new boolean[size];
        rising = new boolean[2 * size];
        falling = new boolean[2 * size];
    }

    private boolean isFree(int row, int column) {
        return !columns[column] && !rising[row + column] && !falling[row - column + size];
    }

    private void mark(int row, int column, boolean taken) {
        columns[column] = rising[row + column] = falling[row - column + size] = taken;
    }

    int solutionsFrom(int row) {
        if (row == size) return 1;
        int solutions = 0;
        for (int column = 0; column < size; column++) {
            if (isFree(row, column)) {
                mark(row, column, true);
                solutions += solutionsFrom(row + 1);
                mark(row, column, false);
            }
        }
        return solutions;
    }

    public static void main(String[] args) throws Throwable {
        Timing.measure(() -> new Queens(11).solutionsFrom(0));
    }
}
