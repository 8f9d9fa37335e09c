#pragma once
#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <new>
#include <utility>

#include "plasmob/seq/bases.hpp"

namespace plasmob {
/// Growing storage for bases. Unlike a vector it neither clears new space nor holds a long record twice while
/// it grows, since realloc moves large blocks by remapping their pages.
class BaseBuffer {
public:
    BaseBuffer() = default;
    ~BaseBuffer() { std::free(data_); }
    BaseBuffer(BaseBuffer&& other) noexcept { *this = std::move(other); }
    BaseBuffer& operator=(BaseBuffer&& other) noexcept {
        std::swap(data_, other.data_);
        std::swap(size_, other.size_);
        std::swap(capacity_, other.capacity_);
        return *this;
    }

    [[nodiscard]] const Base* data() const { return data_; }
    [[nodiscard]] Base* data() { return data_; }
    [[nodiscard]] std::size_t size() const { return size_; }
    void clear() { size_ = 0; }

    /// Room for `count` more bases, of which keep() then adds the first few.
    [[nodiscard]] Base* room(std::size_t count) {
        if (size_ + count > capacity_) {
            const std::size_t capacity = std::max(size_ + count, capacity_ + capacity_ / 4);
            void* moved = std::realloc(data_, capacity);
            if (moved == nullptr) throw std::bad_alloc();
            data_ = static_cast<Base*>(moved);
            capacity_ = capacity;
        }
        return data_ + size_;
    }
    void keep(std::size_t count) { size_ += count; }

private:
    Base* data_ = nullptr;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
};
}  // namespace plasmob
