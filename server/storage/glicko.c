#include "server/storage/glicko.h"

#include <math.h>

const Rating glicko_unrated = {1500, 350, 0.06};

static const double scale = 173.7178; /* from the system's own units to rating points */
static const double tau = 0.5;        /* limits how fast a volatility changes */
static const double tolerance = 0.000001;

/* What the new volatility depends on, in the system's own units. */
typedef struct Evidence {
    double phi;   /* the deviation */
    double sigma; /* the volatility */
    double variance;
    double delta; /* the improvement that the games alone suggest */
} Evidence;

/* The paper's f, whose root is the logarithm of the new volatility's square. */
static double imbalance(const Evidence *e, double x)
{
    double spread = e->phi * e->phi + e->variance + exp(x);
    return exp(x) * (e->delta * e->delta - spread) / (2 * spread * spread) -
           (x - log(e->sigma * e->sigma)) / (tau * tau);
}

/* By the Illinois variant of regula falsi. */
static double new_volatility(const Evidence *e)
{
    double a = log(e->sigma * e->sigma);
    double excess = e->delta * e->delta - e->phi * e->phi - e->variance;
    double b = excess > 0 ? log(excess) : a - tau;
    while (excess <= 0 && imbalance(e, b) < 0) {
        b -= tau;
    }
    double at_a = imbalance(e, a);
    double at_b = imbalance(e, b);
    while (fabs(b - a) > tolerance) {
        double c = a + (a - b) * at_a / (at_b - at_a);
        double at_c = imbalance(e, c);
        a = at_c * at_b <= 0 ? b : a;
        at_a = at_c * at_b <= 0 ? at_b : at_a / 2;
        b = c;
        at_b = at_c;
    }
    return exp(a / 2);
}

Rating glicko_update(Rating player, const GlickoGame *games, size_t count)
{
    static const double pi = 3.14159265358979323846;
    double information = 0;
    double surprise = 0;
    for (const GlickoGame *game = games; game < games + count; game++) {
        double rival_phi = game->rival.deviation / scale;
        double weight = 1 / sqrt(1 + 3 * rival_phi * rival_phi / (pi * pi));
        double expected = 1 / (1 + exp(-weight * (player.rating - game->rival.rating) / scale));
        information += weight * weight * expected * (1 - expected);
        surprise += weight * (game->score - expected);
    }
    Evidence evidence = {player.deviation / scale, player.volatility, 1 / information,
                         surprise / information};
    double sigma = new_volatility(&evidence);
    double phi = 1 / sqrt(1 / (evidence.phi * evidence.phi + sigma * sigma) + information);
    return (Rating){player.rating + scale * phi * phi * surprise, scale * phi, sigma};
}

Rating glicko_rest(Rating player, double periods)
{
    double growth = scale * player.volatility;
    player.deviation = fmin(sqrt(player.deviation * player.deviation + periods * growth * growth),
                            glicko_unrated.deviation);
    return player;
}
