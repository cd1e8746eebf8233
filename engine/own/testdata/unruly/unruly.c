// A walker on a small board, with a command for each way in which a program can misbehave.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SIZE 4
#define STRIDE 1

static char board[SIZE][SIZE];
static int row, col, steps;
static volatile unsigned sink;

static void show(void) {
    printf("Steps: %d\n", steps);
    for (int r = 0; r < SIZE; r++) {
        for (int c = 0; c < SIZE; c++) {
            putchar(r == row && c == col ? '@' : board[r][c]);
        }
        putchar('\n');
    }
}

// This has no loop, and never grows deep.
static void branch(int depth) {
    if (depth > 0) {
        branch(depth - 1);
        sink++;
        branch(depth - 1);
        sink++;
    }
}

static void descend(void) {
    if (sink++ != 4000000000u) {
        descend();
    }
    sink++;
}

static void walk(int down, int right) {
    int r = row + down * STRIDE, c = col + right * STRIDE;
    if (r < 0 || r >= SIZE || c < 0 || c >= SIZE || board[r][c] == '#') {
        puts("Bump!");
        return;
    }
    row = r;
    col = c;
    steps++;
}

int main(void) {
    char command;
    int r, c;
    memset(board, '.', sizeof board);
    board[SIZE - 1][SIZE - 1] = 'G';
    while (scanf(" %c", &command) == 1 && command != 'q') {
        if (scanf("%d %d", &r, &c) != 2) return 1;
        while (r == 0 && c == 0) puts("That is the walker's cell.");
        board[r][c] = command == 'w' ? '#' : '.';
        printf("Placed at %d, %d.\n", r, c);
    }
    show();
    while (printf("Command: "), scanf(" %c", &command) == 1) {
        switch (command) {
        case 'w': walk(-1, 0); break;
        case 's': walk(1, 0); break;
        case 'a': walk(0, -1); break;
        case 'd': walk(0, 1); break;
        case 'x': if (scanf("%d %d", &r, &c) == 2) board[r][c] = '.'; break;
        case 'p': puts("All is well."); continue;
        case 'Q': return 0;
        case 'H': for (;;) sink++;
        case 'B': branch(80); break;
        case 'R': descend(); break;
        case 'F': for (;;) puts("again");
        case 'C': abort();
        case 'O': puts(fopen("/etc/passwd", "r") || getenv("PATH") ? "Out." : "Still in."); continue;
        case 'M':
            for (;;) {
                char *volatile block = malloc(1 << 20);
                if (!block) abort();
                memset(block, 1, 1 << 20);
            }
        }
        show();
        if (board[row][col] == 'G') {
            puts("You are home.");
            return 0;
        }
    }
    puts("Bye.");
}
