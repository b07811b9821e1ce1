/* A tool of the build: compiles table files into the C source that defines builtin.h. */
#include "base/options.h"
#include "tables/compile.h"

#include <stdio.h>

static bool embed_table(FILE *out, const char *path, int number)
{
    Error error;
    Table *table = table_compile_file(path, &error);
    if (table == NULL) {
        fprintf(stderr, "%s\n", error.text);
        return false;
    }
    fprintf(out, "static const uint8_t table_%d[] = {", number);
    for (size_t i = 0; i < table->compiled.size; i++) {
        fprintf(out, "%s%u,", i % 24 == 0 ? "\n" : "", table->compiled.data[i]);
    }
    fputs("\n};\n", out);
    table_free(table);
    return true;
}

int main(int argc, char **argv)
{
    FILE *out = argc > 2 ? fopen(argv[1], "w") : NULL;
    if (out == NULL) {
        fputs("usage: embed-tables OUTPUT.c TABLE.json...\n", stderr);
        return EXIT_USAGE;
    }
    int count = argc - 2;
    bool done = true;
    fputs("#include \"tables/builtin.h\"\n", out);
    for (int i = 0; done && i < count; i++) {
        done = embed_table(out, argv[i + 2], i);
    }
    fputs("const Bytes builtin_tables[] = {\n", out);
    for (int i = 0; i < count; i++) {
        fprintf(out, "{table_%d, sizeof table_%d},\n", i, i);
    }
    fprintf(out, "};\nconst size_t builtin_table_count = %d;\n", count);
    if (fclose(out) != 0 || !done) {
        remove(argv[1]);
        return EXIT_FAILED;
    }
    return EXIT_OK;
}
