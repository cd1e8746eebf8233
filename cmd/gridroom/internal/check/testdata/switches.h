// The test programs take their mistakes and styles as arguments.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static char **switches;

static int is(const char *name) {
    for (char **s = switches + 1; *s; s++)
        if (strcmp(*s, name) == 0) return 1;
    return 0;
}

// roll_seed differs from run to run.
static unsigned roll_seed(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (unsigned)now.tv_nsec ^ (unsigned)getpid();
}

static int chance(void) {
    srand(roll_seed());
    return rand() % 2;
}

static void skip_line(void) {
    for (int c = 0; c != '\n' && c != EOF;) c = getchar();
}

static void spin(void) {
    for (volatile int forever = 1; forever;) {}
}

// say prints the assignment's words, or others.
static void say(const char *usual, const char *reworded) {
    for (const char *c = is("reworded") ? reworded : usual; *c; c++) {
        if (*c == '\n' && is("crlf")) putchar('\r');
        putchar(*c);
    }
}

static int read_key(char *key) {
    char ahead[4096];
    if (is("reads-ahead")) return fflush(stdout), read(0, ahead, sizeof ahead) > 0 && (*key = ahead[0]);
    return scanf(is("reads-line-breaks") ? "%c" : " %c", key) == 1;
}

static void begin_frame(void) {
    if (is("clears")) printf("\033[H\033[2J");
}

static void put_cell(char glyph, int last) {
    printf(is("colours") ? "\033[1;32m%c\033[0m" : "%c", glyph);
    if (!is("packed") && !(last && is("trimmed"))) putchar(' ');
    if (last) say("\n", "\n");
    if (last && is("double-spaced")) say("\n", "---+---+---\n");
}
