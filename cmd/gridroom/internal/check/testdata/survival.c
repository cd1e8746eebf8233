#include "switches.h"

static char map[100][100];
static int height, width, y, x = 1, hp = 100, bumped;

static void show_hp(void) {
    if (!is("no-hp")) printf(is("reworded") ? "Health = %d\n" : "HP: %d / 100\n", hp < 0 && is("stops-at-0") ? 0 : hp);
}

static void draw(int over) {
    begin_frame();
    if (!is("hp-below")) show_hp();
    for (int r = 0; r < height; r++)
        for (int c = 0; c < width; c++) {
            char glyph = map[r][c] == 'X' && is("hides-mines") && !over ? '.' : map[r][c];
            put_cell(r == y && c == x ? 'P' : glyph, c == width - 1);
        }
    if (is("hp-below")) show_hp();
}

static void roll(void) {
    srand(is("new-maps") ? roll_seed() : 7);
    for (int r = 0; r < height; r++)
        for (int c = 0; c < width; c++) {
            int n = rand() % 100;
            map[r][c] = n < 20 ? '#' : n < 30 ? 'X' : n < 35 ? '+' : n < 50 && is("too-many-walls") ? '#' : '.';
        }
    map[0][1] = '.';
    map[height - 1][width - (is("exit-in-corner") ? 1 : 2)] = 'E';
}

static void step(char key) {
    int r = y + (key == 's') - (key == 'w'), c = x + (key == 'd') - (key == 'a');
    if (is("upside-down")) r = 2 * y - r;
    if (r < 0 && is("crashes-above")) raise(SIGSEGV);
    if (c < 0 && is("wraps")) c = width - 1;
    if (r < 0 || r >= height || c < 0 || c >= width || (r == y && c == x)) return;
    if (map[r][c] == '#' && !(key == 'a' && is("through-walls-leftwards"))) {
        if (is("walls-hurt")) hp -= 5;
        bumped = 1;
        return;
    }
    y = r, x = c;
    if (map[r][c] == 'X') {
        if (is("reworded")) puts("Boom! -35 HP");
        hp -= is("weak-mines") ? 30 : is("no-harm") ? 0 : 35;
        if (!is("mines-stay")) map[r][c] = '.';
    } else if (map[r][c] == '+') {
        hp += is("kits-heal-fully") ? 100 : 35;
        if (hp > 100 && !is("no-hp-limit")) hp = 100;
        map[r][c] = '.';
    }
}

int main(int argc, char **argv) {
    (void)argc, switches = argv;
    say("Enter the map height: ", "# # # # #\nYou start with 100 HP.\n\n\nRows? ");
    if (scanf("%d", &height) != 1) return 0;
    say("Enter the map width: ", "Columns?\n");
    if (scanf("%d", &width) != 1) return 0;
    if (height < 3) height = is("small-becomes-3") ? 3 : 5;
    if (width < 3) width = 4;
    roll();
    if (is("spare-board")) draw(0);
    for (char key = '?';;) {
        int won = map[y][x] == 'E' && !is("never-wins"), dead = hp <= 0 && !is("never-dies");
        if (!bumped || !is("silent-walls")) draw(won || dead);
        bumped = 0;
        if (won || dead) {
            say("====================\n", "");
            say(won ? "You win! \n" : "You are dead! \n", won ? "Out at last.\n" : "Game over.\n");
            say("====================\n", "");
            return is("exits-1");
        }
        say("Enter move (WASD): ", "Next step? ");
        if (!read_key(&key) && !is("repeats-at-end")) break;
        if (key >= 'A' && key <= 'Z' && !is("lower-case-only")) key += 'a' - 'A';
        if (key == 'q' && !is("no-quit")) break;
        if (!is("no-moves")) step(key);
    }
    say("Exiting game.\n", "Bye\n");
    return 0;
}
