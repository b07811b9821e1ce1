/* What a guest on someone else's server is shown. */
#include "client/app/draw/score_parts.h"
#include "client/app/play/auto_save.h"
#include "client/app/play/score_store.h"
#include "tests/sim/room_fixture.h"
#include "tests/storage/scratch.h"

TestSuite(guest, .init = open_sim_for_rooms, .fini = close_sim);

static HudText notice_for(Player *player)
{
    View view = sim_view(player);
    const Hud hud = {NULL, &view.scoreboard, roster_of(player), status_of(player)->seat};
    return describe_notice(&hud, &(Color){0});
}

Test(guest, is_told_whose_turn_it_is_and_finds_their_score_among_their_own_high_scores)
{
    Player *host = add_guest(&good_link);
    text_copy(host->config.join.mode, NAME_SIZE, "pinball");
    give_up(arrive(host, "Ada"));
    start_match(host);
    Player *guest = invite("Ben");
    sim_run(sim, 1);
    cr_assert_str_eq(notice_for(host).text, "Launch");
    cr_assert_str_eq(notice_for(guest).text, "Ada’s turn");

    const MatchResult *result = await_result(1800);
    sim_run(sim, 1);
    Profile profile;
    HighScores scores;
    Error error;
    open_scratch();
    cr_assert(profile_open(&profile, scratch, &error));
    auto_save_add_high_score(&(AutoSave){&profile}, &status_of(guest)->result);
    cr_assert(score_store_read(&profile, result->table, &scores, &error), "%s", error.text);
    close_scratch();
    cr_assert(scores.count == 1 && scores.entries[0].score == result->seats[1].score);
    cr_assert_str_eq(scores.entries[0].name, "Ben");
}
