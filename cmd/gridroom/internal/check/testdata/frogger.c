#include "switches.h"

static char ground[9][9];
static int bug[9][9]; // the heading, or 0
static int row = 8, col = 4, lives = 3;

static int on_board(int r, int c) { return r >= 0 && r < 9 && c >= 0 && c < 9; }
static int afloat(int r, int c) { return on_board(r, c) && (ground[r][c] == 'L' || ground[r][c] == 'T'); }

static void draw(void) {
    begin_frame();
    for (int r = 0; r < 9; r++)
        for (int c = 0; c < 9; c++) {
            char glyph = bug[r][c] ? 'B' : ground[r][c];
            if (bug[r][c] && !afloat(r, c) && is("hides-sunk-bugs")) glyph = ground[r][c];
            if (r == row && c == col && !(bug[r][c] && is("bug-hides-frog"))) glyph = 'F';
            put_cell(glyph, c == 8);
        }
}

static void place_turtles(void) {
    int n = 0, r, c;
    say("How many turtles? ", "Number of turtles:\n");
    if (scanf("%d", &n) == 1 && n > 0) say("Enter pairs:\n", "Where? ");
    while (n-- > 0 && scanf("%d %d", &r, &c) == 2) {
        if (c == 9 && r < 7 && is("turtle-wraps")) r++, c = 0;
        if (on_board(r, c) && r > 0 && (r < 8 || is("turtle-on-bank")) && !is("no-turtles")) ground[r][c] = 'T';
    }
}

static int lay_log(int r, int start, int end) {
    if (r < 0 && is("log-crashes-above")) raise(SIGSEGV);
    if (r < (is("log-in-row-0") ? 0 : 1) || r > 7) return 0;
    for (int c = is("turtle-in-column-0-unseen"); c < 9; c++)
        if (ground[r][c] == 'T' && (!is("turtle-only-under-log") || (c >= start && c <= end))) return 0;
    if ((start < 0 || end > 8) && is("log-unclipped")) return 0;
    if (start > end && is("log-swaps-ends")) return lay_log(r, end, start);
    if (start > 8 && is("log-clamps-start")) start = 8;
    if (is("log-one-short") || (is("log-short-by-chance") && chance())) end--;
    for (int c = start; c < 0 && c <= end && is("log-spills-left"); c++)
        if (c >= -9) ground[r - 1][c + 9] = 'L';
    for (int c = start < 0 ? 0 : start; c <= end && c < (is("log-misses-column-8") ? 8 : 9); c++) {
        ground[r][c] = 'L';
        if (is("log-kills-bugs")) bug[r][c] = 0;
        if (bug[r][c] && is("log-resets-heading")) bug[r][c] = 1;
    }
    return 1;
}

static void clear_row(int r) {
    if (r < (is("clear-row-0") ? 0 : 1) || r > 7 || (r == row && !is("clear-under-frog"))) return;
    for (int c = 0; c < 9; c++) {
        if (ground[r][c] != 'T' || !is("clear-keeps-turtles")) ground[r][c] = '~';
        if (!is("clear-keeps-bugs")) bug[r][c] = 0;
    }
}

static void remove_log(int r, int c) {
    if (r < 0 && is("remove-crashes-above")) raise(SIGSEGV);
    if (!on_board(r, c) || (c == 8 && is("remove-refuses-column-8"))) return;
    if (ground[r][c] == 'T' && is("remove-turtle")) ground[r][c] = '~', bug[r][c] = 0;
    if (ground[r][c] != 'L') return;
    int start = c, end = c;
    while (start > is("remove-misses-column-0") && ground[r][start - 1] == 'L') start--;
    while (end < 8 && ground[r][end + 1] == 'L') end++;
    if (end == 8 && is("remove-hangs-at-edge")) spin();
    int held = row == r && col >= start && col <= end;
    if (is("remove-checks-one-cell")) held = row == r && col == c;
    if (is("remove-checks-whole-row")) held = row == r;
    if (held && !(col == 0 && is("remove-overlooks-frog-in-column-0"))) return;
    for (int i = 0; i < 9; i++) {
        int gone = i >= (is("remove-rightwards") ? c : start) && i <= end;
        if (gone) ground[r][i] = '~';
        if (gone ? !is("remove-keeps-bugs") : is("remove-takes-row-of-bugs")) bug[r][i] = 0;
    }
}

static void add_bug(int r, int c) {
    if (!on_board(r, c) || !(afloat(r, c) || (ground[r][c] == '~' && is("bug-on-water")))) return;
    if ((r == row && c == col && !is("bug-on-frog")) || (bug[r][c] && !is("bug-on-bug"))) return;
    bug[r][c] = is("bug-starts-left") ? -1 : 1;
}

static int can_enter(int r, int c) {
    if (on_board(r, c) && !bug[r][c] && is("bugs-walk-on-water")) return 1;
    if (!afloat(r, c) || (c == 0 && is("bug-shuns-column-0")) || (ground[r][c] == 'T' && is("bug-shuns-turtles"))) return 0;
    if (r == row && c == col && is("bug-shuns-frog")) return 0;
    return !bug[r][c] || is("bugs-merge");
}

static void move_bugs(void) {
    if (is("no-bug-steps")) return;
    for (int r = 0; r < 9; r++) {
        int moved[9] = {0};
        for (int i = 0; i < 9; i++) {
            int c = is("bugs-from-right") ? 8 - i : i, way = bug[r][c];
            if (!way || (moved[c] && !is("bug-steps-again"))) continue;
            if (!can_enter(r, c + way)) {
                if (c + way < 0 && is("bug-steps-off-the-left")) {
                    bug[r][c] = 0, bug[r - 1][8] = way;
                    continue;
                }
                way = -way;
                if (!can_enter(r, c + way) && is("stuck-bug-hangs")) spin();
                if (is("bug-turns-without-step") || (!can_enter(r, c + way) && is("stuck-bug-turns"))) bug[r][c] = way;
                if (is("bug-turns-without-step") || !can_enter(r, c + way)) continue;
            }
            bug[r][c] = 0, bug[r][c + way] = way, moved[c + way] = 1;
        }
    }
}

// hop plays a move, and returns whether the game is over.
static int hop(char key) {
    int r = row + (key == 's') - (key == 'w'), c = col + (key == 'd') - (key == 'a');
    if (is("frog-wraps")) c = (c + 9) % 9;
    if (col == 0 && key == 'd' && is("frog-sticks-in-column-0")) c = 0;
    int moved = on_board(r, c), met = moved && bug[r][c];
    if (moved) row = r, col = c;
    if (moved || !is("edge-is-no-turn")) move_bugs();
    if (!is("no-board-at-death") || (ground[row][col] != '~' && !bug[row][col])) draw();
    if (is("no-endings")) return 0;
    if (row == 0 && (ground[0][col] == 'o' || is("row-0-wins")) && !(col == 8 && is("last-pad-is-dead"))) {
        say("\nWahoo!! You Won!\n\n", "Game over. The frog is home.\n");
        return !is("plays-on-after-win");
    }
    int bitten = (bug[row][col] && !is("no-bites") && (moved || !is("no-bites-at-edge"))) || (met && is("bite-before-bugs-step"));
    if (ground[row][col] != '~' && !bitten) return 0;
    if (--lives == 0) {
        say(is("loss-says-win") ? "\nWahoo!! You Won!\n\n" : "\n !! GAME OVER !! \n\n", "You did not win.\n");
        return 1;
    }
    printf(is("reworded") ? "Ouch! That cost 1 life.\nYou have %d lives to go.\n" : "\n# LIVES LEFT: %d #\n\n", lives);
    if (is("waits-after-death")) skip_line(), skip_line();
    row = 8, col = is("restart-keeps-column") ? col : 4;
    if (is("death-clears-bugs")) memset(bug, 0, sizeof bug);
    draw();
    return 0;
}

int main(int argc, char **argv) {
    (void)argc, switches = argv;
    if (is("floods")) for (;;) puts("Welcome!");
    if (is("hangs")) spin();
    if (is("four-lives")) lives = 4;
    for (int r = 0; r < 9; r++)
        for (int c = 0; c < 9; c++) ground[r][c] = r == 8 ? (is("capital-bank") ? 'X' : 'x') : r == 0 && c % 2 == 0 ? 'o' : '~';
    say("Welcome to CSE Frogger!\n", "o o o o o o o o o\n   F R O G G E R\nYou have 3 lives.\n");
    if (is("spare-board")) draw();
    if (is("asks-name") && scanf("%*s") < 0) return 0;
    place_turtles();
    say("Game Started\n", "~ ~ ~ ~ ~ ~ ~ ~ ~\n");
    draw();
    if (is("no-loop")) return 0;
    if (is("waits-to-start")) skip_line(), skip_line();
    char key = '?';
    for (int a = 0, b = 0, c = 0;;) {
        say("Enter command: ", ">");
        if (!read_key(&key)) {
            if (is("spins-at-end")) spin();
            if (!is("repeats-at-end")) break;
        }
        if (strchr("wasd", key) && !is("only-stage-1")) {
            if (is("hangs-past-stage-1")) spin();
            if (hop(key)) break;
            continue;
        }
        if (key == 'l' && !is("no-logs")) {
            if (scanf("%d %d %d", &a, &b, &c) == 3 && !lay_log(a, b, c) && is("silent-refusal")) continue;
            if (is("silent-log")) continue;
        } else if (is("only-stage-1")) {
        } else if (key == 'c' && !is("no-clear")) {
            if (scanf("%d", &a) == 1) clear_row(a);
            if (is("bugs-step-on-clear")) move_bugs();
            if (is("silent-clear")) continue;
        } else if (key == 'r') {
            if (scanf("%d %d", &a, &b) == 2) remove_log(a, b);
        } else if (key == 'b') {
            if (scanf("%d %d", &a, &b) == 2) add_bug(a, b);
        } else if (is("quits-on-unknown")) {
            break;
        } else if (is("silent-unknown")) {
            continue;
        }
        if (key != 'l' && is("hangs-past-stage-1")) spin();
        draw();
    }
    int over = !feof(stdin);
    for (char answer = '?'; over && answer != 'n' && is("asks-to-play-again"); read_key(&answer)) puts("Play again? (y/n)");
    say("Thank you for playing CSE Frogger!\n", "Bye");
    return is("exits-1");
}
