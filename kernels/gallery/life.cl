// Game of Life
//
// A cell lives on with two or three neighbours, and is born with three. It
// reads one board and writes another, so no work-item sees a half-made
// generation. Press Play, draw on the board, and change the rule as it runs.

kernel void live(global const uchar* board, global uchar* next, int pen_x, int pen_y)
{
    int x = get_global_id(0), width = get_global_size(0);
    int y = get_global_id(1), height = get_global_size(1);

    // The board wraps round at its edges.
    int neighbours = -board[y * width + x];
    for (int dy = -1; dy <= 1; ++dy)
        for (int dx = -1; dx <= 1; ++dx)
            neighbours += board[(y + dy + height) % height * width + (x + dx + width) % width];

    bool alive = neighbours == 3 || (neighbours == 2 && board[y * width + x]);
    bool under_pen = abs(x - pen_x) + abs(y - pen_y) <= 1;
    next[y * width + x] = alive || under_pen;
}
