/* The player's window. The arrow keys steer. */
#include "snakes.h"

#include <SDL.h>

enum { CELL_PX = 20, FLASH_US = 300000, FRAME_MS = 8, GOODBYE_US = 500000 };

static void give_input(void *context, const void *state, NetTick tick, void *input)
{
    (void)state;
    (void)tick;
    *(Input *)input = *(const Input *)context;
}

/* False once the player has closed the window. */
static bool read_keys(Input *input)
{
    static const SDL_Keycode keys[DIRECTIONS] = {SDLK_RIGHT, SDLK_DOWN, SDLK_LEFT, SDLK_UP};
    SDL_Event event = {0};
    while (event.type != SDL_QUIT && SDL_PollEvent(&event)) {
        for (int i = 0; event.type == SDL_KEYDOWN && i < DIRECTIONS; i++) {
            input->direction = event.key.keysym.sym == keys[i] ? (uint8_t)i : input->direction;
        }
    }
    return event.type != SDL_QUIT;
}

static void fill_cell(SDL_Renderer *renderer, int cell, int inset, uint32_t rgb)
{
    SDL_Rect rect = {cell % COLUMNS * CELL_PX + inset, cell / COLUMNS * CELL_PX + inset,
                     CELL_PX - 2 * inset, CELL_PX - 2 * inset};
    SDL_SetRenderDrawColor(renderer, (Uint8)(rgb >> 16), (Uint8)(rgb >> 8), (Uint8)rgb, 255);
    SDL_RenderFillRect(renderer, &rect);
}

/* The player's own snake is white. */
static void draw_board(SDL_Renderer *renderer, const Board *board, uint32_t own_slot)
{
    static const uint32_t colours[MAX_SNAKES] = {0x4FC3F7, 0xFFB74D, 0xBA68C8, 0xFFF176,
                                                 0x4DB6AC, 0xF06292, 0x7986CB, 0xA1887F};
    for (int i = 0; i < CELLS; i++) {
        Cell cell = board->cells[i];
        uint32_t colour = cell.slot == own_slot ? 0xFFFFFF : colours[cell.slot];
        fill_cell(renderer, i, 1, cell.ticks_left > 0 ? colour : 0x1B2230);
    }
    for (int i = 0; i < FOODS; i++) {
        fill_cell(renderer, board->foods[i], 4, 0x66DD66);
    }
}

static void play(NetClient *client, Input *input, SDL_Renderer *renderer)
{
    const NetClientStatus *status = net_client_status(client);
    int64_t flash_end_us[CELLS] = {0};
    while (read_keys(input) && status->phase != NET_PHASE_ENDED) {
        int64_t now_us = net_clock_us();
        net_client_update(client, now_us);
        SDL_SetRenderDrawColor(renderer, 0x10, 0x14, 0x1C, 255);
        SDL_RenderClear(renderer);
        NetTime time;
        if (net_client_time(client, now_us, &time)) {
            draw_board(renderer, net_client_state_at(client, time.present), status->slot);
        }
        for (NetEvent event; net_client_poll_events(client, NULL, NULL, &event, 1) > 0;) {
            if (event.is_first) {
                flash_end_us[((const Crash *)event.data)->cell] = now_us + FLASH_US;
            }
        }
        for (int i = 0; i < CELLS; i++) {
            if (now_us < flash_end_us[i]) {
                fill_cell(renderer, i, -CELL_PX / 2, 0xFF5252);
            }
        }
        SDL_RenderPresent(renderer);
        SDL_Delay(FRAME_MS);
    }
}

int run_client(NetAddress server)
{
    Input input = {DIRECTIONS};
    NetFailure failure = {.error = NET_OK};
    NetEnetDef udp = net_enet_client_def(server);
    NetTransport *transport = net_enet_create(&udp, &failure);
    NetClientDef def = net_client_def(&snakes_game, transport, server);
    def.hooks = (NetClientHooks){.context = &input, .input = give_input};
    NetClient *client = transport ? net_client_create(&def, net_clock_us(), &failure) : NULL;
    SDL_Window *window =
        SDL_CreateWindow("Snakes", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                         COLUMNS * CELL_PX, ROWS * CELL_PX, 0);
    SDL_Renderer *renderer = window ? SDL_CreateRenderer(window, -1, 0) : NULL;
    if (renderer == NULL) {
        SDL_snprintf(failure.text, sizeof failure.text, "no window: %s", SDL_GetError());
    } else if (client != NULL) {
        play(client, &input, renderer);
        net_client_leave(client);
        for (int64_t end_us = net_clock_us() + GOODBYE_US;
             net_transport_is_closing(transport) && net_clock_us() < end_us; SDL_Delay(FRAME_MS)) {
            net_client_update(client, net_clock_us());
        }
        failure = net_client_status(client)->failure;
    }
    net_client_destroy(client);
    net_transport_destroy(transport);
    SDL_Quit();
    return failure.text[0] != '\0' ? report_failure(&failure) : 0;
}
