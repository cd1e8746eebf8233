// A small minefield whose set-up is secret. It shows the mines once, as assignments do for marking.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define SIZE 3
#define SHOWS_COVER 1
#define RANDOM 0

static int mine[SIZE][SIZE], open[SIZE][SIZE];

static void show(int all) {
    for (int r = 0; r < SIZE; r++) {
        for (int c = 0; c < SIZE; c++) {
            putchar(!all && !open[r][c] ? '#' : mine[r][c] ? '*' : '.');
        }
        putchar('\n');
    }
    puts("");
}

int main(void) {
    char command;
    int r, c;
    while (scanf(" %c", &command) == 1 && command == 'm' && scanf("%d %d", &r, &c) == 2) {
        mine[r][c] = 1;
    }
#if RANDOM
    srand(time(0));
    printf("Lucky number %d.\n", rand());
#endif
    puts("The mines are here:");
    show(1);
    if (SHOWS_COVER) show(0);
    while (scanf(" %c %d %d", &command, &r, &c) == 3) {
        open[r][c] = 1;
        show(0);
        if (mine[r][c]) {
            puts("Boom!");
            return 0;
        }
    }
}
