#include "support/temp_folder.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace plasmob::testing {
std::string read_file(const std::string& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file) throw std::runtime_error("cannot read " + path);
    std::ostringstream bytes;
    bytes << file.rdbuf();
    return bytes.str();
}

TempFolder::TempFolder() {
    std::string pattern = std::filesystem::temp_directory_path() / "plasmob-test-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
    folder_ = pattern;
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

std::string TempFolder::path(const std::string& name) const {
    return name.empty() ? folder_ : folder_ / name;
}

std::string TempFolder::write(const std::string& name, std::string_view bytes) const {
    std::filesystem::create_directories((folder_ / name).parent_path());
    std::ofstream file(path(name), std::ios::binary);
    if (!(file << bytes << std::flush)) throw std::runtime_error("cannot write " + path(name));
    return path(name);
}

std::string TempFolder::read(const std::string& name) const {
    return read_file(path(name));
}

std::vector<std::string> TempFolder::names() const {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder_))
        names.push_back(entry.path().filename());
    std::ranges::sort(names);
    return names;
}
}  // namespace plasmob::testing
