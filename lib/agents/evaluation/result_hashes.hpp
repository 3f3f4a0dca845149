#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "environment/environment.hpp"

namespace satchel::core {

/// Ties a stored result to its task or its agent. Users store these hashes, so the way they are computed must
/// not change.
enum class ResultHash : std::uint64_t {};

std::string toText(ResultHash hash);
/// Returns nothing for null. Throws DocumentError for any other value that `toText` did not write.
std::optional<ResultHash> readHash(const Value& value);

/// A result keeps only this hash of the command, since the command may contain a secret key.
ResultHash hashOfAgent(std::string_view command);

/// Hashes tasks as data, so the layout of their files and the order of keys do not matter. Threads may share
/// a hasher.
class TaskHasher {
public:
    /// `scene` is the whole of the task that was opened, with its base and includes. Throws FileError.
    ResultHash hashOf(const Value& scene, const Environment& opened);

private:
    std::string hashOfSection(const Member& section);

    std::mutex mutex_;
    /// Caches the last value and hash of each of a scene's keys, since tasks often share a large catalog.
    std::map<std::string, std::pair<Value, std::string>> lastSections_;
};

}  // namespace satchel::core
