// A Frogger at its first step: it prints a board that nothing has filled in.
#include <stdio.h>

struct tile {
    unsigned char kind, has_frog;
};

int main(void) {
    struct tile river[9][9];
    volatile struct tile *tiles = &river[0][0];
    printf("Welcome to CSE Frogger!\nHow many turtles? Game Started\n");
    for (int i = 0; i < 81; i++) printf("%c %s", "ox~TL"[(tiles[i].kind + tiles[i].has_frog) % 5], i % 9 == 8 ? "\n" : "");
    printf("Enter command: Thank you for playing CSE Frogger!\n");
    return 0;
}
