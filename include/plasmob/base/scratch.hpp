#pragma once
#include <cstddef>
#include <vector>

namespace plasmob {
/// Room for `size` elements, with whatever they last held: unlike resize() it seldom clears any.
template <class T>
T* room_in(std::vector<T>& scratch, std::size_t size) {
    if (scratch.size() < size) scratch.resize(size + size / 2);
    return scratch.data();
}
}  // namespace plasmob
