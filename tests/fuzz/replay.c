/* In place of libFuzzer: runs a target once on each file, so that its seeds are tests too. */
#include "fuzz/fuzz.h"

#include <stdio.h>

int main(int count, char **paths) {
    for (int i = 1; i < count; i++) {
        buffer bytes;
        problem why;
        puts(paths[i]);
        if (!read_file(paths[i], &bytes, &why)) return puts(why.cause), EXIT_FAILURE;
        LLVMFuzzerTestOneInput((const uint8_t *)bytes.data, bytes.size);
        free(bytes.data);
    }
    return count > 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
