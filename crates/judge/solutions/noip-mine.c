/* The straightforward solution: the benchmark's yardstick, and the base of the tests' mistakes. */
#include <stdio.h>

static char field[101][102];

int main(void) {
    int rows, columns;
    if (scanf("%d %d", &rows, &columns) != 2) return 1;
    for (int row = 0; row < rows; row++)
        if (scanf("%s", field[row]) != 1) return 1;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            int mines = 0;
            for (int r = row - 1; r <= row + 1; r++)
                for (int c = column - 1; c <= column + 1; c++)
                    if (r >= 0 && r < rows && c >= 0 && c < columns && field[r][c] == '*') mines++;
            putchar(field[row][column] == '*' ? '*' : '0' + mines);
        }
        putchar('\n');
    }
    return 0;
}
