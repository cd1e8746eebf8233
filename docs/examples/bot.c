// Plays survival: it goes to whichever safe neighbour it has visited least.
#include <stdio.h>

char board[200][201];
int visits[200][200];

int main(void) {
    const char keys[] = "sdaw";
    const int down[] = {1, 0, 0, -1}, right[] = {0, 1, -1, 0};
    int height, width;
    while (scanf("%d %d", &height, &width) == 2) {
        int row = 0, col = 0;
        for (int r = 0; r < height; r++) {
            if (scanf("%200s", board[r]) != 1) return 1;
            for (int c = 0; c < width; c++)
                if (board[r][c] == 'P') row = r, col = c;
        }
        visits[row][col]++;

        int best = 0, least = -1;
        for (int i = 0; i < 4; i++) {
            int r = row + down[i], c = col + right[i];
            if (r < 0 || r >= height || c < 0 || c >= width || board[r][c] == '#') continue;
            int cost = board[r][c] == 'E' ? 0 : 1 + visits[r][c] + 10 * (board[r][c] == 'X');
            if (least < 0 || cost < least) best = i, least = cost;
        }
        printf("%c\n", keys[best]);
        fflush(stdout); // Without this the key stays in a buffer.
    }
    return 0;
}
