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
