#pragma once
#include <string_view>

namespace plasmob {
/// The bare version, such as "1.2.3".
[[nodiscard]] std::string_view version();
}  // namespace plasmob
