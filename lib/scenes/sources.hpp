#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include "sources/source_file.hpp"

namespace satchel::core {

/// Turns scenes' `sources` into definitions. What many scenes or threads ask for is read once.
class Sources {
public:
    explicit Sources(Documents& documents) : documents_(documents) {}

    /// One file of a scene, laid over what its sources define. Throws FileError and DocumentError.
    Value expand(Value scene, const std::filesystem::path& path);

    /// For a scene whose files are all laid together: reads the cells that name items.
    Value finish(Value scene);

    /// Takes out of such a scene what was found wrong in its sources.
    static SourceFaults takeFaults(Value& scene);

private:
    struct Finished {
        /// Kept so that their identities are not used again.
        Value::List inputs;
        Value outputs;
    };

    Value read(const Value& sources, const std::filesystem::path& folder);

    Documents& documents_;
    std::mutex mutex_;
    std::map<std::pair<std::filesystem::path, std::string>, Value> expanded_;
    std::vector<Finished> finished_;
};

/// Without its `..`, for messages, unless a symbolic link makes that another file.
std::filesystem::path tidied(const std::filesystem::path& path);

}  // namespace satchel::core
