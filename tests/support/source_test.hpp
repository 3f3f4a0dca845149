#pragma once

#include <gtest/gtest.h>

#include "serialization/json.hpp"
#include "support/game.hpp"
#include "support/scratch_folder.hpp"

namespace satchel::test {

/// A scene with three items, and one source whose files are in a scratch folder.
class SourceTest : public testing::Test {
protected:
    std::string sceneWith(const std::string& file, const std::string& keys) const {
        return "items: {wood: , nail: , box: }\nsources: [{file: '" + folder.pathOf(file) + "', " + keys +
               "}]";
    }
    Value defined(const std::string& file, const std::string& keys) const {
        return core::parseJson(Game(sceneWith(file, keys)).snapshot());
    }
    void expectError(const std::string& file, const std::string& keys, const std::string& part) const {
        const std::string error = loadError(sceneWith(file, keys));
        EXPECT_NE(error.find(part), std::string::npos) << error;
    }

    ScratchFolder folder;
};

}  // namespace satchel::test
