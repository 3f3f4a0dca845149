#pragma once

#include <cstdint>
#include <stdexcept>

#include "scenario/verdict.hpp"

namespace satchel::core::cli {

/// The process's exit status. Where several apply, the highest is used, except that `audit` puts a failure
/// before giving up.
enum class Exit : std::uint8_t { fine = 0, checkFailed = 1, badInput = 2, gaveUp = 3 };

inline Exit exitFor(Verdict verdict) {
    return verdict == Verdict::fine          ? Exit::fine
           : verdict == Verdict::checkFailed ? Exit::checkFailed
                                             : Exit::badInput;
}

/// A usage error that only the command itself can detect. The message is complete.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace satchel::core::cli
