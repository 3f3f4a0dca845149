#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

namespace satchel::test {

/// A folder of files that goes with this object.
class ScratchFolder {
public:
    ScratchFolder() {
        if (::mkdtemp(path_.data()) == nullptr) {
            throw std::runtime_error("cannot make " + path_);
        }
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() { std::filesystem::remove_all(path_); }

    std::string pathOf(const std::string& name) const { return path_ + '/' + name; }

    /// Gives its path.
    std::string write(const std::string& name, const std::string& bytes) const {
        std::filesystem::create_directories(std::filesystem::path(pathOf(name)).parent_path());
        std::ofstream(pathOf(name), std::ios::binary) << bytes;
        return pathOf(name);
    }

private:
    std::string path_ = std::filesystem::temp_directory_path() / "satchel-XXXXXX";
};

}  // namespace satchel::test
