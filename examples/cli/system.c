#define _POSIX_C_SOURCE 200809L
#include "system.h"

#ifdef _WIN32

#include <io.h>
#include <string.h>

bool is_terminal(FILE *stream) {
    return _isatty(_fileno(stream));
}

bool is_same_file(const char *path, const char *other) {
    return _stricmp(path, other) == 0;
}

#else

#include <sys/stat.h>
#include <unistd.h>

bool is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

bool is_same_file(const char *path, const char *other) {
    struct stat a, b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

#endif
