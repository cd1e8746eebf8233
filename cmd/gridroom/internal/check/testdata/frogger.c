#include "switches.h"

static char ground[9][9];
enum { SUPER = 2 };
static int bug[9][9]; // the heading, or SUPER, or 0
static int row = 8, col = 4, lives = 3, moving;
static int last_row, last_col; // where the frog hopped from

static int on_board(int r, int c) { return r >= 0 && r < 9 && c >= 0 && c < 9; }
static int afloat(int r, int c) { return on_board(r, c) && (ground[r][c] == 'L' || ground[r][c] == 'T'); }

static void draw(void) {
    begin_frame();
    for (int r = 0; r < 9; r++)
        for (int c = 0; c < 9; c++) {
            char glyph = bug[r][c] == SUPER ? 'S' : bug[r][c] ? 'B' : ground[r][c];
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
        if (bug[r][c] == SUPER && is("superbug-floats")) continue;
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
    if (r == row && c == col && !is("bug-on-frog")) return;
    if (bug[r][c] && !is(bug[r][c] == SUPER ? "bug-replaces-superbug" : "bug-on-bug")) return;
    bug[r][c] = is("bug-starts-left") ? -1 : 1;
}

static void add_superbug(int r, int c) {
    if (!on_board(r, c) || !(afloat(r, c) || (ground[r][c] == '~' && is("superbug-on-water")))) return;
    if ((r == row && c == col && !is("superbug-on-frog")) || (bug[r][c] && !is("superbug-replaces-bug"))) return;
    bug[r][c] = SUPER;
}

static int distance_to_frog(int r, int c) {
    int down = r - (is("superbug-chases-old-cell") ? last_row : row), across = c - (is("superbug-chases-old-cell") ? last_col : col);
    int squared = down * down + across * across, root = 0;
    while ((root + 1) * (root + 1) <= squared) root++;
    return is("superbug-cuts-distance") ? root : is("superbug-counts-steps") ? abs(down) + abs(across) : squared;
}

// chase steps a superbug, and marks it as moved.
static void chase(int r, int c, int moved[9][9]) {
    int best_r = r, best_c = c, least = is("superbug-restless") ? 999 : distance_to_frog(r, c);
    for (const char *way = is("superbug-down-first") ? "wsad" : "wads"; *way && !is("superbug-sleeps"); way++) {
        int to_r = r + (*way == 's') - (*way == 'w'), to_c = c + (*way == 'd') - (*way == 'a');
        int footing = afloat(to_r, to_c) || (is("superbug-swims") && on_board(to_r, to_c) && ground[to_r][to_c] == '~');
        if (!footing || (bug[to_r][to_c] && !is("superbug-tramples")) || distance_to_frog(to_r, to_c) >= least) continue;
        best_r = to_r, best_c = to_c, least = distance_to_frog(to_r, to_c);
    }
    bug[r][c] = 0, bug[best_r][best_c] = SUPER, moved[best_r][best_c] = !(best_r > r && is("superbug-steps-again"));
}

static int can_enter(int r, int c) {
    if (on_board(r, c) && !bug[r][c] && is("bugs-walk-on-water")) return 1;
    if (!afloat(r, c) || (c == 0 && is("bug-shuns-column-0")) || (ground[r][c] == 'T' && is("bug-shuns-turtles"))) return 0;
    if (r == row && c == col && is("bug-shuns-frog")) return 0;
    return !bug[r][c] || is(bug[r][c] == SUPER ? "bug-tramples-superbug" : "bugs-merge");
}

static void move_bugs(void) {
    int moved[9][9] = {{0}};
    for (int r = 0; r < 9; r++) {
        for (int i = 0; i < 9; i++) {
            int c = is("bugs-from-right") ? 8 - i : i, way = bug[r][c];
            if (way == SUPER && !moved[r][c] && !is("superbugs-last")) chase(r, c, moved);
            if (!way || way == SUPER || is("no-bug-steps") || (moved[r][c] && !is("bug-steps-again"))) continue;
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
            bug[r][c] = 0, bug[r][c + way] = way, moved[r][c + way] = 1;
        }
    }
    for (int i = 0; i < 81; i++)
        if (bug[i / 9][i % 9] == SUPER && !moved[i / 9][i % 9] && is("superbugs-last")) chase(i / 9, i % 9, moved);
}

static void shift_rows(void) {
    for (int r = 1; moving && r < (is("row-7-is-still") ? 7 : 8); r++) {
        int way = (r % 2 || is("all-rows-left")) != is("rows-backwards") ? -1 : 1, bugs[9];
        char was[9];
        memcpy(was, ground[r], sizeof was), memcpy(bugs, bug[r], sizeof bugs);
        for (int c = 0; c < 9; c++) {
            int from = (c - way + 9) % 9, wraps = from != c - way;
            ground[r][c] = wraps && is("no-wrap") ? '~' : wraps && is("wrap-copies-edge") ? was[c] : was[from];
            if (!is("bugs-left-behind")) bug[r][c] = wraps && (is("no-wrap") || is("bugs-fall-off")) ? 0 : bugs[from];
            if (bug[r][c] == -1 && is("shift-resets-heading")) bug[r][c] = 1;
        }
        if (r == row && !is("frog-left-behind") && (on_board(r, col + way) || is("frog-rides-round"))) col = (col + way + 9) % 9;
    }
}

static void switch_mode(int on) {
    if (is("mode-toggles") && on) on = !moving;
    if (on == moving || on < 0 || on > 1 || (!on && is("mode-sticks"))) return;
    moving = on;
    say(on ? "\n### GAME MODE ACTIVATED ###\n\n" : "\n### GAME MODE EXITED ###\n\n", on ? "The river runs.\n" : "It stops.\n");
    if (is("mode-shifts-at-once")) shift_rows();
}

// refuse_edit reads the numbers of a command that game mode does not take.
static void refuse_edit(char key) {
    int numbers = is("mode-leaves-numbers") ? 0 : key == 'l' ? 3 : key == 'c' ? 1 : strchr("rbz", key) ? 2 : 0;
    for (int unused; numbers-- > 0 && scanf("%d", &unused) == 1;) {}
    say("This command is not supported in game mode.\n", "Not now.\n");
}

// hop plays a move, and returns whether the game is over.
static int hop(char key) {
    if (is("rows-shift-first")) shift_rows();
    last_row = row, last_col = col;
    int r = row + (key == 's') - (key == 'w'), c = col + (key == 'd') - (key == 'a');
    if (is("frog-wraps")) c = (c + 9) % 9;
    if (col == 0 && key == 'd' && is("frog-sticks-in-column-0")) c = 0;
    int moved = on_board(r, c), met = moved && bug[r][c];
    if (moved) row = r, col = c;
    if (moved || !is("edge-is-no-turn")) move_bugs();
    int was_water = ground[row][col] == '~';
    if (!is("rows-shift-first") && (moved || !is("edge-hop-shifts-nothing"))) shift_rows();
    if (!is("no-board-at-death") || (ground[row][col] != '~' && !bug[row][col])) draw();
    if (is("no-endings")) return 0;
    if (row == 0 && (ground[0][col] == 'o' || is("row-0-wins")) && !(col == 8 && is("last-pad-is-dead"))) {
        say("\nWahoo!! You Won!\n\n", "Game over. The frog is home.\n");
        return !is("plays-on-after-win");
    }
    int bitten = (bug[row][col] && !is("no-bites") && (moved || !is("no-bites-at-edge"))) || (met && is("bite-before-bugs-step"));
    if (bug[row][col] == SUPER && is("superbug-is-harmless")) bitten = 0;
    if (!(is("judged-before-shift") ? was_water : ground[row][col] == '~') && !bitten) return 0;
    if (bug[row][col] == SUPER && is("superbug-ends-game")) lives = 1;
    if (--lives == 0) {
        say(is("loss-says-win") ? "\nWahoo!! You Won!\n\n" : "\n !! GAME OVER !! \n\n", "You did not win.\n");
        return 1;
    }
    printf(is("reworded") ? "Ouch! That cost 1 life.\nYou have %d lives to go.\n" : "\n# LIVES LEFT: %d #\n\n", lives);
    if (is("waits-after-death")) skip_line(), skip_line();
    row = 8, col = is("restart-keeps-column") ? col : 4;
    if (is("death-ends-mode")) moving = 0;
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
        if (key == 'g' && !is("only-stage-3")) {
            if (scanf("%d", &a) == 1) switch_mode(a);
        } else if (moving && !is("mode-takes-edits")) {
            refuse_edit(key);
        } else if (key == 'z' && !is("only-stage-3")) {
            if (scanf("%d %d", &a, &b) == 2) add_superbug(a, b);
        } else if (key == 'l' && !is("no-logs")) {
            if (scanf("%d %d %d", &a, &b, &c) == 3 && !lay_log(a, b, c) && is("silent-refusal")) continue;
            if (is("silent-log")) continue;
        } else if (is("only-stage-1")) {
        } else if (key == 'c' && !is("no-clear")) {
            if (scanf("%d", &a) == 1) clear_row(a);
            for (int i = 80, moved[9][9]; i >= 0 && is("superbug-steps-on-clear"); i--)
                if (bug[i / 9][i % 9] == SUPER) chase(i / 9, i % 9, moved);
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
