/* What carom-server can be asked to do. Each takes its own arguments and returns the exit status.
 */
#pragma once

int command_serve(int argc, char **argv);
int command_status(int argc, char **argv);
int command_check(int argc, char **argv);
int command_check_table(int argc, char **argv);
int command_replay(int argc, char **argv);
int command_ratings(int argc, char **argv);
int command_health(int argc, char **argv);
int command_admin(int argc, char **argv);
