/** @file
 * Optional, for C++11 and later: handles that own Wend's objects, and paths in range-for loops.
 * Nothing here throws or allocates, and all calls stay those of the C API.
 */
#ifndef WEND_WEND_HPP
#define WEND_WEND_HPP

#include "wend/wend.h"

/** Wend's C++ helpers. */
namespace wend {

/** Owns an object, or nothing. It can be moved but not copied, and converts to the object's
 * pointer, so it goes straight into any call. A `const` handle gives a `const` object. */
template <typename T, void (*destroy)(T *)> class handle {
  public:
    /** What out() returns. It hands the new object over at the end of the full expression. */
    class receiver {
      public:
        /** Receives for `owner`. */
        explicit receiver(handle &owner) noexcept : owner_(owner) {}
        /** Takes over from `other`. */
        receiver(receiver &&other) noexcept : owner_(other.owner_), made_(other.made_) {
            other.made_ = nullptr;
        }
        ~receiver() {
            if (made_) owner_.reset(made_);
        }
        /** Where the call is to write. */
        operator T **() noexcept { return &made_; }

      private:
        handle &owner_;
        T *made_ = nullptr;
    };

    /** Owns nothing. */
    handle() noexcept = default;
    /** Takes over an object, which may be null. */
    explicit handle(T *object) noexcept : object_(object) {}
    /** Takes over from `other`, which is left empty. */
    handle(handle &&other) noexcept : object_(other.release()) {}
    /** Destroys its own object and takes over from `other`, which is left empty. */
    handle &operator=(handle &&other) noexcept {
        reset(other.release());
        return *this;
    }
    ~handle() { destroy(object_); }

    /** The output argument of a call that makes an object: `wend_grid_create(&desc, grid.out())`.
     * If the call fails, the handle keeps what it had. Use the handle from the next statement on.
     */
    receiver out() noexcept { return receiver(*this); }

    /** The object, or null. */
    T *get() noexcept { return object_; }
    /** The object, or null. */
    const T *get() const noexcept { return object_; }
    /** The object, or null. */
    operator T *() &noexcept { return object_; }
    /** The object, or null. */
    operator const T *() const &noexcept { return object_; }
    /** A temporary's pointer would dangle. */
    operator T *() && = delete;

    /** Gives the object up without destroying it. */
    T *release() noexcept {
        T *object = object_;
        object_ = nullptr;
        return object;
    }

    /** Destroys its own object and takes over another, which may be null. */
    void reset(T *object = nullptr) noexcept {
        if (object != object_) destroy(object_);
        object_ = object;
    }

  private:
    T *object_ = nullptr;
};

using field = handle<wend_field, wend_field_destroy>;             /**< Owns a ::wend_field. */
using field = handle<wend_field, wend_field_destroy>;             /**< Owns a ::wend_field. */
using graph = handle<wend_graph, wend_graph_destroy>;             /**< Owns a ::wend_graph. */
using grid = handle<wend_grid, wend_grid_destroy>;                /**< Owns a ::wend_grid. */
using hierarchy = handle<wend_hierarchy, wend_hierarchy_destroy>; /**< Owns a ::wend_hierarchy. */
using landmarks = handle<wend_landmarks, wend_landmarks_destroy>; /**< Owns ::wend_landmarks. */
using mesh = handle<wend_mesh, wend_mesh_destroy>;                /**< Owns a ::wend_mesh. */
using queue = handle<wend_queue, wend_queue_destroy>;             /**< Owns a ::wend_queue. */
using queue = handle<wend_queue, wend_queue_destroy>;             /**< Owns a ::wend_queue. */
using search = handle<wend_search, wend_search_destroy>;          /**< Owns a ::wend_search. */
using space = handle<wend_space, wend_space_destroy>;             /**< Owns a ::wend_space. */
using table = handle<wend_table, wend_table_destroy>;             /**< Owns a ::wend_table. */

} // namespace wend

/** A path's first point, so that `for (wend_vec2 point : path)` works. */
inline const wend_vec2 *begin(const wend_path &path) noexcept {
    return path.points;
}

/** Just past a path's last point. */
inline const wend_vec2 *end(const wend_path &path) noexcept {
    return path.points + path.count;
}

#endif
