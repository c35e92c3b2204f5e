#include "support/testing.h"

void check_near(double actual, double expected, double tolerance, const char *file, int line) {
    if (fabs(actual - expected) <= tolerance) return;
    print_error("%.12g is not within %g of %.12g\n", actual, tolerance, expected);
    _fail(file, line);
}

static void *allocate_counted(void *context, size_t size, size_t alignment) {
    ledger *book = context;
    if (++book->calls == book->fail_at) return NULL;
    void *block = aligned_alloc(alignment, size);
    if (!block) return NULL;
    book->live_bytes += size;
    return memset(block, 0xA5, size); /* so that nothing can rely on fresh memory being zero */
}

static void release_counted(void *context, void *block, size_t size) {
    ledger *book = context;
    assert_true(size <= book->live_bytes);
    book->live_bytes -= size;
    free(block);
}

wend_allocator counting_allocator(ledger *book) {
    return (wend_allocator){allocate_counted, release_counted, book};
}
