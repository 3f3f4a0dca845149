#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <iostream>

#include "api/product.hpp"
#include "fuzzer/invariants.hpp"
#include "io/scene_files.hpp"
#include "serialization/json.hpp"

namespace satchel::test {

using namespace core;       // NOLINT(google-build-using-namespace)
using namespace core::cli;  // NOLINT(google-build-using-namespace)

/// Between them they have every feature. The targets run from the project's folder.
inline const std::array<Environment, 2>& richScenes() {
    static const std::array scenes = {openEnvironment({"fixtures/format-1/scene.yaml"}),
                                      openEnvironment({"fixtures/release-1.1/scene.yaml"})};
    return scenes;
}

inline std::string textOf(const std::uint8_t* bytes, std::size_t size) {
    return {bytes, bytes + size};
}

inline void requireNone(const std::optional<std::string>& fault) {
    if (fault) {
        std::cerr << *fault << '\n';
        std::abort();
    }
}

/// Whatever loads or runs must leave a sound world that a snapshot keeps.
inline void checkWorld(Session& session) {
    requireNone(findUnsoundState(session.world()));
    requireNone(findSnapshotFault(session));
}

/// Throws, and so stops the fuzzer, unless the reply is JSON.
inline void checkReply(const std::string& reply) {
    parseJson(reply, 0, 4 * limits::nesting);
}

}  // namespace satchel::test
