/* Where the game's C meets the page's JavaScript. Texts are UTF-8, and one that is written to `out`
 * is cut to fit `size`. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* ---- What the page does for the game; imports.js defines these ---- */

/* The number of the key that this tab has claimed, from 1. */
uint32_t page_key_number(void);
bool page_prefers_touch(void);

/* The name that the player has just been asked for, or empty. */
void page_new_name(char *out, size_t size);

/* The server, as people know it. */
void page_server_host(char *out, size_t size);
uint16_t page_server_port(void);

/* Makes a reload go back to this room, or with an empty code to the landing page. */
void page_remember_room(const char *code, const char *fingerprint, bool is_watching,
                        const char *password);
void page_link(const char *code, const char *fingerprint, char *out, size_t size);

/* These five work only while the player's tap or key press is being handled. */
bool page_copy(const char *text);
bool page_share(const char *link);
void page_set_fullscreen(bool is_fullscreen);
void page_choose_replay(void);
void page_download(const char *path);

bool page_has_fullscreen(void);

/* A text field of the page's own, which brings up a phone's keyboard. */
typedef enum EditorState { EDITOR_OPEN, EDITOR_ENTERED, EDITOR_DISMISSED } EditorState;
void page_open_editor(const char *label, const char *text, bool is_secret);
EditorState page_read_editor(char *out, size_t size);
void page_close_editor(void);

/* Sizes are in pixels. The second writes white text as rows of RGBA. */
int page_measure_text(int size, const char *text);
void page_render_text(int size, const char *text, void *pixels, int width, int height);

/* Writes a byte for each module, and returns the side; or 0 if that would be over `max_side`. */
int page_encode_qr(const char *text, uint8_t *modules, int max_side);

/* ---- What the page calls, once main has returned 0 ---- */

/* Handles the input and advances the game. Returns whether it should be called again within a few
 * milliseconds, and not only before the next frame. */
bool web_update(void);
void web_draw(void);

void web_paste(const char *text);
void web_open_replay(const char *path);
void web_note_fullscreen(bool is_fullscreen);
void web_show_error(const char *text);
