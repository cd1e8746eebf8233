// gridroom links this into every game, so that the game's own source need not change.
#include <stdio.h>

// Output is cut into steps at the program's reads, so none may wait in a buffer.
__attribute__((constructor)) static void gridroom_unbuffer(void) {
    setvbuf(stdout, NULL, _IONBF, 0);
}

// WASI runs no other program, but system("clear") is common.
__attribute__((weak)) int system(const char *command) {
    (void)command;
    return 0;
}

// C11 dropped gets, but older courses still use it.
__attribute__((weak)) char *gets(char *line) {
    int length = 0, next;
    while ((next = getchar()) != EOF && next != '\n') {
        line[length++] = (char)next;
    }
    line[length] = '\0';
    return next == EOF && length == 0 ? NULL : line;
}
