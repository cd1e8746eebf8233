#include "switches.h"

static char ground[8][12] = {
    "###  ######", "#          ", "###### ### ", "# #     # #", "     #  #  ", "W # # # # #", "##        #", "## ###S #E#",
};
static int y = 1, x = 1, monster = 3, heading = 1, alive = 1, armed, rescued;

static void draw(void) {
    begin_frame();
    for (int r = 0; r < 8; r++) {
        char line[12];
        strcpy(line, ground[r]);
        if ((alive || is("slain-monster-stays")) && r == 6) line[monster] = 'M';
        if (r == y) line[x] = 'P';
        for (int c = 10; is("trimmed") && line[c] == ' '; c--) line[c] = 0;
        if (is("numbered")) printf("%d ", r);
        for (char *c = line; *c; c++) printf(is("spaced") ? "%c " : "%c", *c);
        say("\n", "\n");
    }
}

static int sees(void) {
    if (!alive || is("no-sight")) return 0;
    if (y == 6) return !(is("blind-to-the-left") && x < monster);
    if (x != monster || (is("short-sighted") && abs(y - 6) > 2)) return 0;
    for (int r = y; r < 6; r++)
        if (ground[r][x] == '#' && !is("sees-through-walls")) return 0;
    return 1;
}

static void move_monster(void) {
    if (is("no-monster-steps") || !alive) return;
    if (ground[6][monster + heading] == '#') {
        heading = -heading;
        if (is("monster-turns-without-step")) return;
    }
    monster += heading;
}

// step plays a key, and returns 1 for a win and -1 for a loss.
static int step(char key) {
    if (is("capitals-work") && key >= 'A' && key <= 'Z') key += 'a' - 'A';
    if (!strchr("wasd", key)) return -1;
    int r = y + (key == 's') - (key == 'w'), c = x + (key == 'd') - (key == 'a');
    if (r < 0 && is("crashes-above")) raise(SIGSEGV);
    if (c > 10 && is("wraps")) c = 0, r++;
    if (r < 0 || r > 7 || c < 0 || c > 10) return -1;
    if (ground[r][c] == '#') return is("walls-only-block") ? 0 : -1;
    if (ground[y][x] == 'E' && is("exit-vanishes")) ground[y][x] = ' ';
    y = r, x = c;
    if (ground[y][x] == 'W') armed = !is("weapon-is-useless"), ground[y][x] = is("weapon-stays") ? 'W' : ' ';
    if (ground[y][x] == 'S') rescued = 1, ground[y][x] = ' ';
    int seen = is("sight-before-monster") && sees();
    move_monster();
    if (!is("sight-before-monster")) seen = sees();
    if (seen && !armed) return -1;
    if (seen && !is("monster-survives")) alive = 0;
    return y == 7 && x == 9 && (rescued || is("wins-alone")) && !is("never-wins");
}

int main(int argc, char **argv) {
    (void)argc, switches = argv;
    for (int i = 0; i < 3; i++) {
        for (int star = 0; star < 63 && i != 1; star++) say("*", "#");
        say(i == 1 ? "*** Welcome to the maze! Let's start saving our snow white! ***\n" : "\n", "\n");
    }
    say("The prince (P) is in {1, 1}\nThe monster (M) is in {3, 6}\nThe exit (E) is in {9, 7}\n", "Good luck!\n");
    int outcome = 0;
    if (is("waits-to-start")) skip_line();
    for (char key = '?'; !outcome;) {
        if (key != 'a' || !is("silent-leftwards")) draw();
        if (!is("reworded")) printf("\nYour (the prince) current position is at: (%d, %d)\n", is("row-first") ? y : x, is("row-first") ? x : y);
        if (is("reworded") && !is("no-position")) printf("Row %d, column %d. ", y, x);
        say("Please enter your move: (up:w, down:s, left:a, right:d)  ", "Which way now?\n");
        outcome = read_key(&key) || is("repeats-at-end") ? step(key) : -1;
        if (is("waits-each-move") && !outcome) skip_line(), skip_line();
        if (is("always-loses")) outcome = -1;
    }
    if (is("last-look")) draw();
    say(outcome > 0 ? "Amazing! You have completed the maze!\n" : "Game Over! Failed.\n", outcome > 0 ? "Saved her.\n" : "The maze was not completed.\n");
    if (outcome > 0 && is("sleeps-for-good")) pause();
    return is("exits-1");
}
