// Orchard: beetles march along a path to the apple tree, and hens beside the path eat them.
//
// There is no player. The program asks six questions, and then reads commands until the game ends.

#include <stdio.h>

#define ROWS 5
#define COLS 9
#define HEN_COST 20
#define GOOSE_COST 30
#define MOVE_COST 5

enum land { GRASS, POND, PATH_RIGHT, PATH_UP, PATH_DOWN, TREE };
enum bird { NO_BIRD, HEN, GOOSE };

struct tile {
    enum land land;
    enum bird bird;
    int beetles;
};

struct game {
    struct tile map[ROWS][COLS];
    int path_rows[ROWS * COLS];
    int path_cols[ROWS * COLS];
    int path_length;
    int apples;
    int coins;
    int swarm;
};

int on_map(int row, int col) {
    return row >= 0 && row < ROWS && col >= 0 && col < COLS;
}

struct tile *path_tile(struct game *game, int step) {
    return &game->map[game->path_rows[step]][game->path_cols[step]];
}

void print_map(struct game *game) {
    char *lands[] = {" . ", "~~~", " ->", " ^ ", " v ", "(T)"};
    char *birds[] = {"   ", "[h]", "[G]"};
    printf("\nApples: %d Coins: $%d Swarm: %d\n", game->apples, game->coins, game->swarm);
    for (int row = 0; row < ROWS; row++) {
        for (int col = 0; col < COLS; col++) {
            if (game->map[row][col].beetles > 0) {
                printf("%03d", game->map[row][col].beetles);
            } else {
                printf("%s", birds[game->map[row][col].bird]);
            }
        }
        printf("\n");
        for (int col = 0; col < COLS; col++) {
            printf("%s", lands[game->map[row][col].land]);
        }
        printf("\n");
    }
}

// Asks until the answer is in range. Returns 0 if the input ends first.
int ask(char *prompt, int least, int most, int *answer) {
    printf("%s: ", prompt);
    while (scanf("%d", answer) == 1) {
        if (*answer >= least && *answer <= most) {
            return 1;
        }
        printf("That must be from %d to %d.\n%s: ", least, most, prompt);
    }
    return 0;
}

// The path is the letters r, u and d, and then e. A letter that would leave the map or turn back is skipped.
int read_path(struct game *game, int row) {
    int col = 0;
    char letter = ' ';
    printf("Path: ");
    while (letter != 'e') {
        if (scanf(" %c", &letter) != 1) {
            return 0;
        }
        int next_row = row + (letter == 'd') - (letter == 'u');
        int next_col = col + (letter == 'r');
        int moves = next_row != row || next_col != col;
        if (letter == 'e' || (moves && on_map(next_row, next_col) && game->map[next_row][next_col].land == GRASS)) {
            game->path_rows[game->path_length] = row;
            game->path_cols[game->path_length] = col;
            game->path_length++;
            if (letter == 'r') {
                game->map[row][col].land = PATH_RIGHT;
            } else if (letter == 'u') {
                game->map[row][col].land = PATH_UP;
            } else if (letter == 'd') {
                game->map[row][col].land = PATH_DOWN;
            } else {
                game->map[row][col].land = TREE;
            }
            row = next_row;
            col = next_col;
        }
    }
    return 1;
}

// The pond covers the grass of a square two cells wide.
int read_pond(struct game *game) {
    int top, left;
    printf("Pond: ");
    if (scanf("%d %d", &top, &left) != 2) {
        return 0;
    }
    if (!on_map(top, left) || !on_map(top + 1, left + 1)) {
        printf("The pond does not fit, so there is none.\n");
        return 1;
    }
    for (int row = top; row < top + 2; row++) {
        for (int col = left; col < left + 2; col++) {
            if (game->map[row][col].land == GRASS) {
                game->map[row][col].land = POND;
            }
        }
    }
    return 1;
}

int is_free_grass(struct game *game, int row, int col) {
    return on_map(row, col) && game->map[row][col].land == GRASS && game->map[row][col].bird == NO_BIRD;
}

void buy_hen(struct game *game, int row, int col) {
    if (!is_free_grass(game, row, col)) {
        printf("A hen needs empty grass.\n");
    } else if (game->coins < HEN_COST) {
        printf("A hen costs $%d.\n", HEN_COST);
    } else {
        game->coins -= HEN_COST;
        game->map[row][col].bird = HEN;
        printf("A hen settles in.\n");
    }
}

void upgrade(struct game *game, int row, int col) {
    if (!on_map(row, col) || game->map[row][col].bird != HEN) {
        printf("There is no hen there.\n");
    } else if (game->coins < GOOSE_COST) {
        printf("A goose costs $%d.\n", GOOSE_COST);
    } else {
        game->coins -= GOOSE_COST;
        game->map[row][col].bird = GOOSE;
        printf("You trade the hen for a goose.\n");
    }
}

void carry(struct game *game, int row, int col, int to_row, int to_col) {
    if (!on_map(row, col) || game->map[row][col].bird == NO_BIRD) {
        printf("There is no bird there.\n");
    } else if (!is_free_grass(game, to_row, to_col)) {
        printf("A bird needs empty grass.\n");
    } else if (game->coins < MOVE_COST) {
        printf("Carrying a bird costs $%d.\n", MOVE_COST);
    } else {
        game->coins -= MOVE_COST;
        game->map[to_row][to_col].bird = game->map[row][col].bird;
        game->map[row][col].bird = NO_BIRD;
    }
}

// A hen eats one beetle from each of the eight cells around it, and a goose eats two.
int appetite_around(struct game *game, int row, int col) {
    int appetite = 0;
    for (int r = row - 1; r <= row + 1; r++) {
        for (int c = col - 1; c <= col + 1; c++) {
            if (on_map(r, c) && game->map[r][c].bird == HEN) {
                appetite += 1;
            } else if (on_map(r, c) && game->map[r][c].bird == GOOSE) {
                appetite += 2;
            }
        }
    }
    return appetite;
}

// In each turn the beetles step on, up to four more come in at the gate, and then the birds eat.
void march(struct game *game, int turns) {
    int eaten = 0;
    int stolen = 0;
    for (int turn = 0; turn < turns && game->apples > 0; turn++) {
        for (int step = game->path_length - 1; step > 0; step--) {
            path_tile(game, step)->beetles = path_tile(game, step - 1)->beetles;
        }
        int entering = game->swarm < 4 ? game->swarm : 4;
        path_tile(game, 0)->beetles = entering;
        game->swarm -= entering;

        struct tile *tree = path_tile(game, game->path_length - 1);
        int taken = tree->beetles < game->apples ? tree->beetles : game->apples;
        game->apples -= taken;
        stolen += taken;
        tree->beetles = 0;

        for (int step = 0; step < game->path_length; step++) {
            struct tile *tile = path_tile(game, step);
            int appetite = appetite_around(game, game->path_rows[step], game->path_cols[step]);
            int meal = appetite < tile->beetles ? appetite : tile->beetles;
            tile->beetles -= meal;
            eaten += meal;
        }
    }
    game->coins += eaten * 2;
    printf("%d beetles were eaten, and %d apples were lost.\n", eaten, stolen);
}

int beetles_left(struct game *game) {
    int count = game->swarm;
    for (int step = 0; step < game->path_length; step++) {
        count += path_tile(game, step)->beetles;
    }
    return count;
}

void play(struct game *game) {
    char command;
    printf("Enter command: ");
    while (scanf(" %c", &command) == 1) {
        int row, col, to_row, to_col, number;
        if (command == 't' && scanf("%d %d", &row, &col) == 2) {
            buy_hen(game, row, col);
        } else if (command == 'u' && scanf("%d %d", &row, &col) == 2) {
            upgrade(game, row, col);
        } else if (command == 'c' && scanf("%d %d %d %d", &row, &col, &to_row, &to_col) == 4) {
            carry(game, row, col, to_row, to_col);
        } else if (command == 'm' && scanf("%d", &number) == 1 && number >= 1 && number <= 9) {
            march(game, number);
        } else if (command == 'b' && scanf("%d", &number) == 1 && number >= 1 && number <= 20) {
            game->swarm += number;
        } else if (command == 'q') {
            printf("You leave the orchard.\n");
            return;
        } else {
            printf("Unknown command.\n");
        }
        print_map(game);

        if (game->apples == 0) {
            printf("The tree is bare!\n");
            return;
        }
        if (beetles_left(game) == 0) {
            printf("The orchard is safe!\n");
            return;
        }
        printf("Enter command: ");
    }
}

int main(void) {
    struct game game = {0};
    int gate;
    if (ask("Starting apples", 1, 99, &game.apples) && ask("Starting coins", 0, 999, &game.coins) &&
        ask("Beetles in the swarm", 1, 999, &game.swarm) && ask("Row of the gate", 0, ROWS - 1, &gate) &&
        read_path(&game, gate) && read_pond(&game)) {
        print_map(&game);
        play(&game);
    }
    return 0;
}
