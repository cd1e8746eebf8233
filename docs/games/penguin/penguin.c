// Penguin: slide over the ice, eat every fish, and get home.
//
// This is an ordinary console program that knows nothing of gridroom.
// It reads set-up commands until `q`, then the penguin's cell, then commands of play.

#include <stdio.h>

#define ROWS 8
#define COLS 8
#define LIVES 3
#define WADDLES 2

enum tile { ICE, ROCK, SNOW, WATER, THIN_ICE, FISH, BLOCK, HOME };

struct game {
    enum tile board[ROWS][COLS];
    int row;
    int col;
    int lives;
    int waddles;
    int eaten;
};

int on_board(int row, int col) {
    return row >= 0 && row < ROWS && col >= 0 && col < COLS;
}

int fish_left(struct game *game) {
    int count = 0;
    for (int row = 0; row < ROWS; row++) {
        for (int col = 0; col < COLS; col++) {
            if (game->board[row][col] == FISH) {
                count++;
            }
        }
    }
    return count;
}

void print_rule(void) {
    for (int col = 0; col < COLS; col++) {
        printf("+---");
    }
    printf("+\n");
}

void print_board(struct game *game) {
    char *pictures[] = {"   ", "###", "***", "~~~", ". .", "><>", "[_]", "/^\\"};
    print_rule();
    printf("|         P E N G U I N         |\n");
    print_rule();
    for (int row = 0; row < ROWS; row++) {
        for (int col = 0; col < COLS; col++) {
            if (row == game->row && col == game->col) {
                printf("|('>");
            } else {
                printf("|%s", pictures[game->board[row][col]]);
            }
        }
        printf("|\n");
        print_rule();
    }
    printf("Fish: %d  Lives: %d  Waddles: %d\n", fish_left(game), game->lives, game->waddles);
}

void place(struct game *game, int row, int col, enum tile tile) {
    if (!on_board(row, col)) {
        printf("That is off the board.\n");
    } else if (game->board[row][col] == HOME) {
        printf("Nothing can be put on a home.\n");
    } else {
        game->board[row][col] = tile;
    }
}

// A ridge is a straight line of rocks. Its ends may be given in either order.
void place_ridge(struct game *game, int row, int col, int end_row, int end_col) {
    if (!on_board(row, col) || !on_board(end_row, end_col)) {
        printf("That is off the board.\n");
        return;
    }
    if (row != end_row && col != end_col) {
        printf("A ridge must be straight.\n");
        return;
    }
    while (row != end_row || col != end_col) {
        place(game, row, col, ROCK);
        row += (end_row > row) - (end_row < row);
        col += (end_col > col) - (end_col < col);
    }
    place(game, end_row, end_col, ROCK);
}

// Returns 0 if the input ends first.
int set_up(struct game *game) {
    printf("Lay out the ice, then enter q.\n");
    char command;
    while (scanf(" %c", &command) == 1) {
        if (command == 'q') {
            return 1;
        }
        int row, col, end_row, end_col;
        if (scanf("%d %d", &row, &col) != 2) {
            return 0;
        }
        if (command == 'r') {
            place(game, row, col, ROCK);
        } else if (command == 's') {
            place(game, row, col, SNOW);
        } else if (command == 'w') {
            place(game, row, col, WATER);
        } else if (command == 't') {
            place(game, row, col, THIN_ICE);
        } else if (command == 'f') {
            place(game, row, col, FISH);
        } else if (command == 'b') {
            place(game, row, col, BLOCK);
        } else if (command == 'h') {
            place(game, row, col, HOME);
        } else if (command == 'i') {
            place(game, row, col, ICE);
        } else if (command == 'R' && scanf("%d %d", &end_row, &end_col) == 2) {
            place_ridge(game, row, col, end_row, end_col);
        } else {
            printf("Unknown command.\n");
        }
    }
    return 0;
}

// Returns 0 if the input ends first.
int place_penguin(struct game *game) {
    int row, col;
    printf("Where does the penguin start? ");
    while (scanf("%d %d", &row, &col) == 2) {
        if (on_board(row, col) && (game->board[row][col] == ICE || game->board[row][col] == SNOW)) {
            game->row = row;
            game->col = col;
            return 1;
        }
        printf("The penguin must start on ice or snow.\nWhere does the penguin start? ");
    }
    return 0;
}

int row_step(char direction) {
    return (direction == 's') - (direction == 'w');
}

int col_step(char direction) {
    return (direction == 'd') - (direction == 'a');
}

int can_enter(struct game *game, int row, int col) {
    return on_board(row, col) && game->board[row][col] != ROCK && game->board[row][col] != BLOCK;
}

// Moves the penguin by at most `limit` cells, and returns how many it went.
int travel(struct game *game, char direction, int limit) {
    int start_row = game->row;
    int start_col = game->col;
    int cells = 0;
    while (cells < limit && can_enter(game, game->row + row_step(direction), game->col + col_step(direction))) {
        if (game->board[game->row][game->col] == THIN_ICE) {
            game->board[game->row][game->col] = WATER;
            printf("Crack! The thin ice breaks behind you.\n");
        }
        game->row += row_step(direction);
        game->col += col_step(direction);
        cells++;

        enum tile tile = game->board[game->row][game->col];
        if (tile == FISH) {
            game->board[game->row][game->col] = ICE;
            game->eaten++;
            printf("Gulp! You eat a fish.\n");
        } else if (tile == WATER) {
            game->lives--;
            game->row = start_row;
            game->col = start_col;
            // Thin ice that broke as the penguin set off freezes over, so that it has somewhere to stand.
            if (game->board[start_row][start_col] == WATER) {
                game->board[start_row][start_col] = THIN_ICE;
            }
            printf("Splash! You lose a life, and climb out where you set off.\n");
            break;
        } else if (tile == SNOW || tile == HOME) {
            break;
        }
    }
    if (cells == 0) {
        printf("The way is blocked.\n");
    } else if (game->board[game->row][game->col] == HOME && fish_left(game) > 0) {
        printf("You are home, but still hungry.\n");
    }
    return cells;
}

void waddle(struct game *game, char direction) {
    if (game->waddles == 0) {
        printf("You have no waddles left.\n");
    } else if (travel(game, direction, 1) > 0) {
        game->waddles--;
    }
}

// A kicked block slides over plain ice only. If water is next, the block plugs it.
void kick(struct game *game, char direction) {
    int row = game->row + row_step(direction);
    int col = game->col + col_step(direction);
    if (!on_board(row, col) || game->board[row][col] != BLOCK) {
        printf("There is no block to kick.\n");
        return;
    }
    game->board[row][col] = ICE;
    int next_row = row + row_step(direction);
    int next_col = col + col_step(direction);
    while (on_board(next_row, next_col) && game->board[next_row][next_col] == ICE) {
        row = next_row;
        col = next_col;
        next_row += row_step(direction);
        next_col += col_step(direction);
    }
    if (on_board(next_row, next_col) && game->board[next_row][next_col] == WATER) {
        game->board[next_row][next_col] = ICE;
        printf("Plop! The block plugs the water.\n");
    } else {
        game->board[row][col] = BLOCK;
    }
}

void toggle_block(struct game *game, int row, int col) {
    if (!on_board(row, col)) {
        printf("That is off the board.\n");
    } else if (row == game->row && col == game->col) {
        printf("The penguin is in the way.\n");
    } else if (game->board[row][col] == BLOCK) {
        game->board[row][col] = ICE;
    } else if (game->board[row][col] == ICE) {
        game->board[row][col] = BLOCK;
    } else {
        printf("A block needs plain ice.\n");
    }
}

void play(struct game *game) {
    char command;
    printf("Command: ");
    while (scanf(" %c", &command) == 1) {
        char direction;
        int row, col;
        if (command == 'w' || command == 'a' || command == 's' || command == 'd') {
            travel(game, command, ROWS + COLS);
        } else if (command == 'W' || command == 'A' || command == 'S' || command == 'D') {
            waddle(game, command - 'A' + 'a');
        } else if (command == 'k' && scanf(" %c", &direction) == 1) {
            kick(game, direction);
        } else if (command == 'x' && scanf("%d %d", &row, &col) == 2) {
            toggle_block(game, row, col);
        } else if (command == 'c') {
            printf("You have eaten %d of %d fish.\nCommand: ", game->eaten, game->eaten + fish_left(game));
            continue;
        } else {
            printf("Unknown command.\n");
        }
        print_board(game);

        if (game->lives == 0) {
            printf("Too cold to go on. Game over.\n");
            return;
        }
        if (game->board[game->row][game->col] == HOME && fish_left(game) == 0) {
            printf("Home and well fed. You win!\n");
            return;
        }
        printf("Command: ");
    }
}

int main(void) {
    struct game game = {.row = -1, .col = -1, .lives = LIVES, .waddles = WADDLES};
    if (set_up(&game) && place_penguin(&game)) {
        printf("\nEat every fish, then go home.\n");
        print_board(&game);
        play(&game);
    }
    return 0;
}
