/* The straightforward solution: the benchmark's yardstick, and the base of the tests' mistakes. */
#include <stdio.h>

static int board[102][102], rows, columns;

static int arm(int row, int column, int down, int right) {
    int length = 0;
    for (;;) {
        row += down;
        column += right;
        if (row < 1 || row > rows || column < 1 || column > columns) return length;
        if (!board[row][column]) return length;
        length++;
    }
}

int main(void) {
    static const int down[] = {0, 1, 1, 1}, right[] = {1, 0, 1, -1};
    while (scanf("%d %d", &rows, &columns) == 2 && rows > 0) {
        for (int row = 1; row <= rows; row++)
            for (int column = 1; column <= columns; column++)
                if (scanf("%d", &board[row][column]) != 1) return 1;
        int x, y, change = 0;
        if (scanf("%d %d", &x, &y) != 2) return 1;
        for (int axis = 0; axis < 4; axis++) {
            int before = arm(x, y, -down[axis], -right[axis]);
            int after = arm(x, y, down[axis], right[axis]);
            change += (before + 1 + after >= 5) - (before >= 5) - (after >= 5);
        }
        printf("%d\n", change);
    }
    return 0;
}
