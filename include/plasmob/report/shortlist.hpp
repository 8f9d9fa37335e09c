#pragma once
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace plasmob {
/// Keeps the items of highest rank from a stream of any length; of equal ones, the earliest.
template <class Item>
class Shortlist {
public:
    explicit Shortlist(std::size_t capacity) : capacity_(capacity) {}

    /// Calls `make` for the item only if it gets a place.
    template <class Make>
    void offer(std::uint64_t rank, Make make) {
        const Key key = {~rank, offered_++};
        if (heap_.size() == capacity_) {
            if (heap_.empty() || heap_.front().first < key) return;
            std::ranges::pop_heap(heap_, {}, &Entry::first);
            heap_.pop_back();
        }
        heap_.emplace_back(key, make());
        std::ranges::push_heap(heap_, {}, &Entry::first);
    }

    /// Gives up the items, best first.
    [[nodiscard]] std::vector<Item> take() {
        std::ranges::sort_heap(heap_, {}, &Entry::first);
        std::vector<Item> items;
        for (Entry& entry : std::exchange(heap_, {})) items.push_back(std::move(entry.second));
        return items;
    }

private:
    /// Smaller is better, which puts the worst item at the top of the heap.
    using Key = std::pair<std::uint64_t, std::uint64_t>;
    using Entry = std::pair<Key, Item>;

    std::size_t capacity_;
    std::uint64_t offered_ = 0;
    std::vector<Entry> heap_;
};
}  // namespace plasmob
