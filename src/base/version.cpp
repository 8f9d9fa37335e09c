#include "plasmob/base/version.hpp"

namespace plasmob {
std::string_view version() {
    return PLASMOB_VERSION;
}
}  // namespace plasmob
