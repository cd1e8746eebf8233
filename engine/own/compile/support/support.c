// gridroom links this into every game, so that the game's own source need not change.
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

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

// A format that ends in white space, as "%d\n" does, waits for the next line, so each board
// would come one command late. This skips as far as the line's end, and leaves the rest to the next call.
__attribute__((weak)) int scanf(const char *restrict format, ...) {
    static int skipping;
    size_t length = strlen(format), kept = length;
    while (kept > 0 && isspace((unsigned char)format[kept - 1])) {
        kept--;
    }
    char trimmed[kept + 2];
    trimmed[0] = ' ';
    memcpy(trimmed + 1, format, kept);
    trimmed[kept + 1] = '\0';

    va_list values;
    va_start(values, format);
    int count = vscanf(skipping ? trimmed : trimmed + 1, values);
    va_end(values);

    skipping = 0;
    while (kept < length && !skipping) {
        int next = getchar();
        if (!isspace(next)) {
            ungetc(next, stdin);
            break;
        }
        skipping = next == '\n';
    }
    return count;
}
